import Arguments
import Dispatch
import HTTP
import Posix

/// Why the gateway cannot start, and what to do about it.
struct StartError: Error, CustomStringConvertible {
    let description: String
}

/// Serves until a signal stops it.
func serve(_ options: Options) throws {
    #if Gateway
        ignoreBrokenPipes()
        // The usual 1,024 descriptors are too few for the server's connections.
        _ = ThisProcess.raiseDescriptorLimit()
        try Log.stopWaitingForReader()
        let gateway = try Gateway(options)
        let server = try Server(gateway.respond, bodyLimit: gateway.bodyLimit)
        try onStopSignal(server.stop)
        do {
            try server.run(on: ListenAddress(options.listen)) { address in
                Log.info("ready: http://\(address)/ for \(gateway.daemon.client.endpoint)")
                if options.tokenFile == nil { Log.info("staff routes are closed; open them with --token-file") }
                Task { await gateway.daemon.logIfUnusable() }
                guard let cards = gateway.cards else { return }
                Log.info(cards.stripe.isLive ? "taking cards" : "taking cards with a test key, so no real money moves")
                Task { try await CardWorker(cards).run() }
            }
        } catch { throw StartError(description: "\(error); choose another address with --listen") }
    #else
        throw StartError(description: "this build has no HTTP server; use make, or swift build --traits Gateway")
    #endif
}

func checkStripe(_ options: CardOptions) throws -> Never {
    let (stripe, publicURL) = try options.read()
    Task.detached { exitProcess(await StripeCheck(stripe: stripe, publicURL: publicURL).run() ? 0 : 1) }
    dispatchMain()
}

let (_, invocation) = Options.program.parseOrExit()
do {
    let options = try Options(invocation)
    if options.checksStripe, let cards = options.cards { try checkStripe(cards) }
    try serve(options)
} catch let error as UsageError {
    Options.program.exit(error, in: invocation)
} catch {
    Log.error("\(error)")
    Log.flush()
    exitProcess(78)
}
Log.flush()
