import CupcakeClient
import HTTP

/// An error response. Its body is the daemon's own refusal, or JSON of the same shape that the gateway wrote.
struct Failure: Error {
    /// What is wrong with one query parameter or one member of the body.
    struct Fault: Encodable {
        let field: String
        let code: String
        let message: String
    }

    private struct Body: Encodable {
        struct Details: Encodable {
            let code: String
            let message: String
            let retryable: Bool
            let fields: [Fault]?
        }

        let ok = false
        let error: Details
    }

    private static let statuses: [Refusal.Code: Int] = [
        .malformed: 400, .forbidden: 401, .notFound: 404, .conflict: 409, .tooLarge: 413, .invalid: 422, .busy: 503,
        .unavailable: 503,
    ]

    private(set) var response: Response

    private init(_ status: Int, json: String) {
        response = Response(status, json: json)
        if status == 401 { response.headers["WWW-Authenticate"] = "Bearer" }
        if status == 503 { response.headers["Retry-After"] = "1" }
    }

    /// Passes the daemon's refusal on unchanged, with the HTTP status that fits its code.
    init(_ refusal: Refusal, reply: String) { self.init(Self.statuses[refusal.code] ?? 502, json: reply) }

    /// Makes the gateway's own refusal. Unless `status` is given, the code decides it.
    init(
        _ code: Refusal.Code, _ message: String, status: Int? = nil, fields: [Fault]? = nil,
        headers: [String: String] = [:]
    ) {
        let isRetryable = code == .busy || code == .unavailable
        let details = Body.Details(code: code.rawValue, message: message, retryable: isRetryable, fields: fields)
        self.init(status ?? Self.statuses[code] ?? 502, json: encodeJSON(Body(error: details)))
        response = response.adding(headers: headers)
    }

    static func unauthorized(_ message: String) -> Failure { Failure(.forbidden, message) }

    static func invalid(_ faults: [Fault]) -> Failure {
        Failure(.invalid, faults.map { "\($0.field): \($0.message)" }.joined(separator: "; "), fields: faults)
    }

    static func tooMany(_ things: String, retryAfter seconds: Int) -> Failure {
        Failure(
            .busy, "too many \(things) from this address; try again in \(seconds) s", status: 429,
            headers: ["Retry-After": String(seconds)])
    }
}
