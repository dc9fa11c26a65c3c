import CMicroHTTPD

/// An HTTP response, whose body is either text or a stream of events.
package struct Response: Sendable {
    private enum Body {
        case text(String)
        case events(EventStream)
    }

    /// The status code, such as 200.
    package let status: Int
    /// The headers by name. libmicrohttpd adds `Date` and those that give the body's length.
    package var headers: [String: String]
    private let body: Body

    var stream: EventStream? { if case .events(let stream) = body { stream } else { nil } }

    /// Makes a response whose body is text of the given content type.
    package init(_ status: Int = 200, type: String, _ text: String) {
        self.status = status
        body = .text(text)
        headers = ["Content-Type": type]
    }

    /// Makes a response without a body.
    package init(status: Int) {
        self.status = status
        body = .text("")
        headers = [:]
    }

    /// Makes a response that sends the stream's events until the stream ends.
    package init(_ stream: EventStream) {
        status = 200
        body = .events(stream)
        // X-Accel-Buffering tells nginx to pass each event on at once.
        headers = ["Content-Type": "text/event-stream", "X-Accel-Buffering": "no"]
    }

    /// Returns a copy with these headers added. They replace any that have the same names.
    package func adding(headers: [String: String]) -> Response {
        var response = self
        response.headers.merge(headers) { _, new in new }
        return response
    }

    /// Hands the response to libmicrohttpd, which sends it. If that fails, the connection is closed when it resumes.
    func queue(on connection: OpaquePointer?, in loop: EventLoop) {
        guard let response = makeLibraryResponse(for: connection, in: loop) else { return }
        defer { MHD_destroy_response(response) }
        for (name, value) in headers { MHD_add_response_header(response, name, value) }
        MHD_queue_response(connection, UInt32(status), response)
    }

    private func makeLibraryResponse(for connection: OpaquePointer?, in loop: EventLoop) -> OpaquePointer? {
        switch body {
        case .text(let text):
            var bytes = Array(text.utf8)
            return MHD_create_response_from_buffer(bytes.count, &bytes, .RESPMEM_MUST_COPY)
        case .events(let stream):
            return StreamWriter(stream, to: connection, in: loop).makeLibraryResponse()
        }
    }
}

/// Returns the object that a C callback's context points to, without changing its reference count.
func object<Object: AnyObject>(in context: UnsafeMutableRawPointer?, as _: Object.Type) -> Object? {
    context.map { Unmanaged<Object>.fromOpaque($0).takeUnretainedValue() }
}
