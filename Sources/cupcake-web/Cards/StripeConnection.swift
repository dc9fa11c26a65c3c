import CupcakeProtocol
import CupcakeValues
import Curl
import JSON

/// Why a call to Stripe gave no result. Its text has no key and no customer's details.
enum StripeError: Error, CustomStringConvertible {
    /// Stripe may or may not have done what was asked.
    case unanswered(String)
    /// Stripe has not done it, and would not if it were asked again.
    case refused(status: Int, String)

    var description: String {
        switch self {
        case .unanswered(let reason): "Stripe cannot be reached: \(reason)"
        case .refused(401, _):
            "Stripe does not accept the key; put a valid one in the key file, and restart cupcake-web"
        case .refused(_, let message): "Stripe refused: \(message)"
        }
    }

    /// Whether it is about the key, rather than about what was asked.
    var isAboutKey: Bool {
        if case .refused(let status, _) = self { status == 401 || status == 403 } else { false }
    }
}

/// Makes calls to Stripe's API, and retries those that may succeed.
struct StripeConnection: Sendable {
    typealias Parameters = [(name: String, value: String)]

    static let usualURL = "https://api.stripe.com"
    private static let version = "2026-12-16.endive"
    private static let mostTries = 3
    private static let timeoutSeconds = 8

    let key: StripeKey
    private let connections: Connections

    init(key: StripeKey, url: ServerURL) {
        self.key = key
        connections = Connections(to: Server(url: url, caFile: nil, timeoutSeconds: Self.timeoutSeconds))
    }

    func get(_ path: String, _ parameters: Parameters = []) async throws(StripeError) -> JSON {
        try await call(path + (parameters.isEmpty ? "" : "?" + Self.encode(parameters)), body: nil, headers: [])
    }

    /// Stripe carries out at most one of the requests that have the same `idempotencyKey`, for a day or so.
    func post(_ path: String, _ parameters: Parameters = [], idempotencyKey: String) async throws(StripeError) -> JSON {
        try await call(path, body: Self.encode(parameters), headers: ["Idempotency-Key: \(idempotencyKey)"])
    }

    /// Calls `take` with each object of a list, newest first, a page at a time.
    func forEach(in path: String, _ parameters: Parameters, _ take: (JSON) throws(StripeError) -> Void)
        async throws(StripeError)
    {
        var after: Parameters = []
        while true {
            let page = try await get(path, parameters + [("limit", "100")] + after)
            guard let objects = page["data"]?.array else { throw .unanswered("its list cannot be read") }
            for object in objects { try take(object) }
            guard page["has_more"]?.bool == true else { return }
            guard let last = objects.last?["id"]?.string, last != after.first?.value else {
                throw .unanswered("its list does not end")
            }
            after = [("starting_after", last)]
        }
    }

    private func call(_ path: String, body: String?, headers: [String]) async throws(StripeError) -> JSON {
        let common = [
            "Authorization: Bearer \(key.text)", "Stripe-Version: \(Self.version)",
            "User-Agent: cupcake-web/\(productVersion)",
        ]
        var tries = 0
        while true {
            let outcome = await connections.perform(
                .call(path: "v1/" + path, body: body, headers: common + headers, wantedHeader: "Stripe-Should-Retry"))
            let json = outcome.error == nil ? try? JSON(parsing: outcome.body) : nil
            if outcome.status == 200, let json { return json }
            let message = json?["error"]?["message"]?.string
            let isRefusal =
                (400..<500).contains(outcome.status) && ![409, 429].contains(outcome.status) && message != nil
            let shouldRetry = outcome.wantedHeader.flatMap(Bool.init)
            tries += 1
            if shouldRetry ?? !isRefusal, tries < Self.mostTries {
                try? await Task.sleep(for: .milliseconds(tries * tries * .random(in: 100...300)))
                continue
            }
            guard isRefusal, shouldRetry != true, let message else {
                throw .unanswered(outcome.error ?? "it answered with the status \(outcome.status)")
            }
            throw .refused(status: outcome.status, Self.safe(message))
        }
    }

    /// Stripe quotes a part of the key in some messages.
    private static func safe(_ message: String) -> String {
        let plain = message.unicodeScalars.prefix(400).map { (" "..."~").contains($0) ? Character($0) : " " }
        return String(plain).replacing(/[sr]k_(live|test)_[A-Za-z0-9*]*/, with: "***")
    }

    private static func encode(_ parameters: Parameters) -> String {
        parameters.map { escape($0.name) + "=" + escape($0.value) }.joined(separator: "&")
    }

    static func escape(_ text: String) -> String {
        text.utf8.map { byte in
            let character = Character(Unicode.Scalar(byte))
            let isPlain = character.isASCII && (character.isLetter || character.isNumber || "-_".contains(character))
            return isPlain ? String(character) : (byte < 16 ? "%0" : "%") + String(byte, radix: 16, uppercase: true)
        }.joined()
    }
}
