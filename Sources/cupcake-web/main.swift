import CupcakeClient
import HTTP
import SystemCalls

enum ExitCode: Int32 {
    case wrongUsage = 2
    case unusableSetting = 78
}

func exit(_ code: ExitCode, _ message: String) -> Never {
    log("cupcake-web: \(message)")
    System.exit(code.rawValue)
}

func serve(_ options: Options) {
    let staff: StaffAuthenticator
    do { staff = try StaffAuthenticator(tokenFile: options.tokenFile) } catch {
        exit(.unusableSetting, error.description)
    }
    let stopSignals: StopSignals
    do { stopSignals = try StopSignals() } catch { exit(.unusableSetting, "cannot watch for signals: \(error)") }
    System.ignoreBrokenPipes()
    System.raiseDescriptorLimit()
    let daemon: DaemonConnection
    do { daemon = try DaemonConnection(endpoint: options.endpoint) } catch { exit(.unusableSetting, error.description) }

    let gateway = Gateway(daemon: daemon, staff: staff, ordersPerMinute: options.ordersPerMinute)
    let server: Server
    do { server = try Server(gateway.respond) } catch { exit(.unusableSetting, "cannot start the server: \(error)") }
    func onReady(_ address: ListenAddress) {
        log("ready: http://\(address)/ for \(daemon.client.endpoint)")
        if options.tokenFile == nil { log("staff routes are closed; open them with --token-file") }
        Task { await daemon.logIfUnusable() }
    }
    do {
        let address = try ListenAddress(options.listen)
        try server.run(on: address, until: stopSignals, onReady: onReady)
    } catch { exit(.unusableSetting, "\(error); choose another address with --listen") }
}

func main() {
    let arguments: [String]
    do { arguments = try System.arguments() } catch { exit(.wrongUsage, "cannot read the command line: \(error)") }
    if arguments.contains("--help") || arguments.contains("-h") { return print(Options.help) }
    if arguments.contains("--version") { return print("cupcake-web \(CupcakeClient.version)") }
    do { serve(try Options(arguments)) } catch { exit(.wrongUsage, "\(error); see cupcake-web --help") }
}

main()
