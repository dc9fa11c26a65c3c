import Arguments
import CupcakeClient
import Posix

/// One run of one command: its options and operands, and its connection to the daemon.
final class Session: Sendable {
    static let json = Option("json", help: "Print the daemon's reply as JSON")
    static let endpoint = Option(
        "endpoint", value: "ENDPOINT",
        help: "The daemon: ipc://PATH or tcp://HOST:PORT. For a cluster, its nodes with commas between them")
    static let profile = Option(
        "profile", value: "FILE", help: "The endpoint and keys for a remote daemon", completion: .file)
    private static let timeoutOption = Option("timeout", value: "SECONDS", help: "How long to wait for a reply (10)")

    static let options = [endpoint, profile, json, timeoutOption]
    static let variables = [
        ("CUPCAKE_ENDPOINT", "The default for --endpoint."),
        ("CUPCAKE_PROFILE", "The default for --profile, in place of ~/.config/cupcake/profile.json."),
        ("COLUMNS", "The width to lay results out for, in place of the terminal's."),
        ("NO_COLOR", "Turns colour off."),
    ]

    let given: Invocation
    private let timeout: Duration
    private let opened = Locked<CupcakeClient?>(nil)

    init(_ given: Invocation) throws(UsageError) {
        self.given = given
        let seconds = try given.value(Self.timeoutOption, expected: "a number of seconds above 0, up to 86400") {
            Double($0).flatMap { $0 > 0 && $0 <= 86400 ? $0 : nil }
        }
        timeout = .seconds(seconds ?? (given.has(.offline) ? 2 : 10))
    }

    var wantsJSON: Bool { given.has(Self.json) }

    /// The connection is made on first use, since some commands need no daemon.
    var client: CupcakeClient {
        get throws {
            try opened.withLock { opened in
                if let opened { return opened }
                let client = try CupcakeClient(
                    endpoint: given.value(Self.endpoint), profile: given.value(Self.profile), timeout: timeout)
                if let other = client.otherEndpoint {
                    let both = "both \(client.endpoint) and \(other) answer"
                    guard Command.readingPaths.contains(given.path) else {
                        throw CommandError(
                            .usage, "\(both), so nothing was done; say which with --endpoint or CUPCAKE_ENDPOINT")
                    }
                    Screen.error.warn("\(both); this is from the first")
                }
                opened = client
                return client
            }
        }
    }

    /// Makes a call, passes on its warnings, and fails the command if it is refused.
    func reply<Value>(to call: Call<Value>) async throws -> Reply<Value> {
        let reply = try await client.reply(to: call)
        for warning in reply.warnings { Screen.error.warn("\(warning)") }
        if let refusal = reply.refusal { throw CommandError(refusal, json: reply.json) }
        return reply
    }

    /// Makes a call and returns its value without printing it.
    func fetch<Value>(_ call: Call<Value>) async throws -> Value { try await reply(to: call).value }

    /// Makes a call and prints its result: the reply with `--json`, and otherwise the lines from `render`.
    @discardableResult
    func show<Value>(_ call: Call<Value>, _ render: (Value) throws -> [Line]) async throws -> Value {
        let reply = try await reply(to: call)
        try show(json: reply.json, or: render(reply.value))
        return try reply.value
    }

    func show(json: @autoclosure () throws -> String, or lines: @autoclosure () throws -> [Line]) throws {
        if wantsJSON { try Screen.output.write(json: json() + "\n") } else { try Screen.output.write(lines()) }
    }
}
