/// An HTTP response, whose body is either bytes or a stream of events.
package struct HTTPResponse: Sendable {
    package enum Body: Sendable {
        case bytes([UInt8])
        case events(EventStream)
    }

    /// The status code, such as 200.
    package let status: Int
    /// The headers by name. libmicrohttpd adds `Date` and those that give the body's length.
    package var headers: [String: String]
    /// The text of each `Set-Cookie` header, which is the only one that may be repeated.
    package private(set) var cookies: [String] = []
    package let body: Body

    var stream: EventStream? { if case .events(let stream) = body { stream } else { nil } }

    /// Makes a response whose body has the given content type.
    package init(_ status: Int = 200, type: String, _ content: some Sequence<UInt8>) {
        self.status = status
        body = .bytes(Array(content))
        headers = ["Content-Type": type]
    }

    /// Makes a response without a body.
    package init(status: Int) {
        self.status = status
        body = .bytes([])
        headers = [:]
    }

    /// Makes a response that sends the stream's events until the stream ends.
    package init(_ stream: EventStream) {
        status = 200
        body = .events(stream)
        // X-Accel-Buffering tells nginx to pass each event on at once.
        headers = ["Content-Type": "text/event-stream", "X-Accel-Buffering": "no"]
    }

    package func setting(cookies: [String]) -> HTTPResponse {
        var response = self
        response.cookies += cookies
        return response
    }

    /// Returns a copy with these headers added. They replace any that have the same names.
    package func adding(headers: [String: String]) -> HTTPResponse {
        var response = self
        response.headers.merge(headers) { _, new in new }
        return response
    }
}
