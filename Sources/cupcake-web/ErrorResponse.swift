import CupcakeProtocol
import CupcakeValues
import HTTP
import JSON

/// A refusal, from the daemon or from the gateway, with its HTTP status and headers.
struct ErrorResponse: Error {
    private static let statuses: [Refusal.Code: Int] = [
        .malformed: 400, .forbidden: 401, .notFound: 404, .conflict: 409, .tooLarge: 413, .invalid: 422, .busy: 503,
        .unavailable: 503,
    ]

    let refusal: Refusal
    let status: Int
    private var headers: [String: String]

    /// Unless `status` is given, the refusal's code decides it.
    init(_ refusal: Refusal, status: Int? = nil, headers: [String: String] = [:]) {
        self.refusal = refusal
        self.status = status ?? Self.statuses[refusal.code] ?? 502
        self.headers = headers
        if self.status == 401 { self.headers["WWW-Authenticate"] = "Bearer" }
        if self.status == 503 { self.headers["Retry-After"] = "1" }
    }

    init(_ code: Refusal.Code, _ message: String, status: Int? = nil, headers: [String: String] = [:]) {
        self.init(Refusal(code, message), status: status, headers: headers)
    }

    static func unauthorized(_ message: String) -> ErrorResponse { ErrorResponse(.forbidden, message) }

    static func invalid(_ faults: [FieldFault]) -> ErrorResponse { ErrorResponse(Refusal(faults: faults)) }

    /// For a client address that has reached a limit.
    static func limitReached(_ message: String, retryAfter seconds: Int) -> ErrorResponse {
        ErrorResponse(.busy, message, status: 429, headers: ["Retry-After": String(seconds)])
    }

    static func tooMany(_ things: String, retryAfter seconds: Int) -> ErrorResponse {
        limitReached("too many \(things) from this address; try again in \(seconds) s", retryAfter: seconds)
    }

    var response: HTTPResponse {
        let body = JSONWriter.bytes { ReplyHeader().refuse(refusal, into: &$0) }
        return HTTPResponse(status, type: "application/json", body).adding(headers: headers)
    }
}

extension HTTPResponse {
    /// Makes a response whose body is a JSON object.
    init(_ status: Int = 200, members: (inout JSONWriter) -> Void) {
        self.init(status, type: "application/json", JSONWriter.object(members))
    }

    /// Makes a response that says `"ok": true`, followed by these members.
    static func success(_ members: (inout JSONWriter) -> Void = { _ in }) -> HTTPResponse {
        HTTPResponse { writer in
            writer.member("ok", true)
            members(&writer)
        }
    }
}
