import Arguments
import CupcakeClient
import Curl
import Posix
import SettingsFile

/// Ends the process at once, since a thread may still be inside libcurl.
func exit(_ status: Int32, errors: [String] = []) -> Never {
    errors.forEach(Log.error)
    Log.flush()
    exitProcessAtOnce(status)
}

/// Forwards events until a signal comes.
@MainActor
func forward(to destinations: [any Destination], from client: CupcakeClient) async throws {
    if let other = client.otherEndpoint {
        exit(78, errors: ["both \(client.endpoint) and \(other) answer; choose one with --endpoint"])
    }
    try Log.stopWaitingForReader()
    let forwarders = destinations.map { Forwarder(to: $0, from: client) }
    let forwarding = Task {
        do throws(ClientError) { for forwarder in forwarders { try await forwarder.register() } } catch {
            if error == .cancelled { return }
            exit(78, errors: ["the daemon will not give its events: \(error)"])
        }
        Log.info("ready: \(forwarders.map(\.consumer).joined(separator: ", ")) for \(client.endpoint)")
        await withDiscardingTaskGroup { group in
            for forwarder in forwarders { group.addTask { await forwarder.run() } }
        }
    }
    try onStopSignal {
        Log.info("stopping")
        forwarding.cancel()
        // A delivery that is under way gets time to finish and be acknowledged, so that a restart does not repeat it.
        ThisProcess.sleep(milliseconds: 5000)
        Log.info("stopped during a delivery, which may be repeated")
        exit(0)
    }
    await forwarding.value
    Log.info("stopped")
}

func sendSample(to name: String, among destinations: [any Destination]) async throws {
    // A shop that mails only its staff has no destination named `email`, but the sample is the same.
    let names = name == Audience.customers.rawValue ? Audience.allCases.map(\.rawValue) : [name]
    guard let destination = destinations.first(where: { names.contains($0.name) }) else {
        let known = destinations.map(\.name).joined(separator: ", ")
        throw UsageError("there is no destination '\(name)'; the settings have \(known)")
    }
    Console.output.say(try await destination.sendSample())
}

let (_, invocation) = Options.program.parseOrExit()
do {
    let options = try Options(invocation)
    guard Libcurl.start() else {
        exit(78, errors: ["this build has no libcurl; use make, or swift build --traits Notifier"])
    }
    ignoreBrokenPipes()
    let destinations = try readDestinations(from: options.settingsFile)
    switch options.action {
    case .forward:
        try await forward(to: destinations, from: CupcakeClient(endpoint: options.endpoint, profile: options.profile))
    case .checkSettings:
        Console.output.say("\(options.settingsFile) is sound: \(destinations.map(\.name).joined(separator: ", "))")
    case .sendSample(let name):
        try await sendSample(to: name, among: destinations)
    }
    exit(0)
} catch let error as UsageError {
    Options.program.exit(error, in: invocation)
} catch let error as Undelivered {
    exit(1, errors: ["the sample was not delivered: \(error.setback.reason)"])
} catch {
    exit(78, errors: (error as? UnusableSettings)?.lines ?? ["\(error)"])
}
