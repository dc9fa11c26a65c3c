import CupcakeClient
import Curl
import Dispatch
import ProgramSupport
import SystemCalls

enum ExitCode: Int32 {
    case sampleFailed = 1
    case wrongUsage = 2
    case unusableSetting = 78
}

func exit(_ code: ExitCode, _ message: String) -> Never {
    log("cupcake-notify: \(message)")
    System.exitAtOnce(code.rawValue)
}

/// Forwards events until a signal comes.
func run(_ destinations: [any Destination], options: Options) {
    let stopSignals: StopSignals
    do { stopSignals = try StopSignals() } catch { exit(.unusableSetting, "cannot watch for signals: \(error)") }
    let client: CupcakeClient
    do { client = try CupcakeClient(endpoint: options.endpoint, profile: options.profile) } catch {
        exit(.unusableSetting, error.description)
    }
    let forwarders = destinations.map { Forwarder(client: client, destination: $0) }
    let finished = DispatchSemaphore(value: 0)
    let forwarding = Task.detached {
        defer { finished.signal() }
        do throws(ClientError) {
            for forwarder in forwarders { try await forwarder.register() }
        } catch .cancelled {
            return
        } catch {
            exit(.unusableSetting, "the daemon will not give its events: \(error)")
        }
        log("ready: \(forwarders.map(\.consumer).joined(separator: ", ")) for \(client.endpoint)")
        await withDiscardingTaskGroup { group in
            for forwarder in forwarders { group.addTask { await forwarder.run() } }
        }
    }
    stopSignals.wait()
    forwarding.cancel()
    log("stopping")
    // A delivery that is under way gets time to finish and be acknowledged, so that a restart does not repeat it.
    _ = finished.wait(timeout: .now() + .seconds(5))
    log("stopped")
    System.exitAtOnce(0)
}

func sendSample(to name: String, among destinations: [any Destination]) {
    // A shop that mails only its staff has no destination named `email`, but the sample is the same.
    let names = name == Mailer.Audience.customers.rawValue ? Mailer.Audience.allCases.map(\.rawValue) : [name]
    guard let destination = destinations.first(where: { names.contains($0.name) }) else {
        let known = destinations.map(\.name).joined(separator: ", ")
        exit(.wrongUsage, "there is no destination \(name.debugDescription); the settings have \(known)")
    }
    let finished = DispatchSemaphore(value: 0)
    Task.detached {
        do throws(DeliveryFailure) { print(try await destination.sendSample()) } catch {
            exit(.sampleFailed, "\(name): the sample was not delivered: \(error.reason)")
        }
        finished.signal()
    }
    finished.wait()
}

func main() {
    let arguments: [String]
    do { arguments = try System.arguments() } catch { exit(.wrongUsage, "cannot read the command line: \(error)") }
    if arguments.contains("--help") || arguments.contains("-h") { return print(Options.help) }
    if arguments.contains("--version") { return print("cupcake-notify \(CupcakeClient.version)") }
    let options: Options
    do { options = try Options(arguments) } catch { exit(.wrongUsage, "\(error); see cupcake-notify --help") }

    System.ignoreBrokenPipes()
    initializeCurl()
    let destinations: [any Destination]
    do { destinations = try Settings(file: options.settingsFile).destinations } catch {
        exit(.unusableSetting, error.description)
    }
    switch options.action {
    case .run: run(destinations, options: options)
    case .checkSettings: print("\(options.settingsFile) is sound: \(destinations.map(\.name).joined(separator: ", "))")
    case .sendSample(let name): sendSample(to: name, among: destinations)
    }
}

main()
