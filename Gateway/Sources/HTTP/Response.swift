import CMicroHTTPD

package struct Response: Sendable {
    enum Body {
        case text(String)
        case events(EventStream)
    }

    package let status: Int
    let body: Body
    package var headers: [String: String]

    package init(_ status: Int = 200, type: String, _ text: String) {
        self.status = status
        body = .text(text)
        headers = ["Content-Type": type]
    }

    package init(_ stream: EventStream) {
        status = 200
        body = .events(stream)
        // The second tells nginx to pass each event on at once.
        headers = ["Content-Type": "text/event-stream", "X-Accel-Buffering": "no"]
    }

    package func with(_ more: [String: String]) -> Response {
        var response = self
        response.headers.merge(more) { $1 }
        return response
    }

    func queue(on connection: OpaquePointer?) -> MHD_Result {
        guard let response = make() else { return .NO }
        defer { MHD_destroy_response(response) }
        for (name, value) in headers { MHD_add_response_header(response, name, value) }
        return MHD_queue_response(connection, UInt32(status), response)
    }

    private func make() -> OpaquePointer? {
        switch body {
        case .text(let text):
            var bytes = Array(text.utf8)
            return MHD_create_response_from_buffer(bytes.count, &bytes, .RESPMEM_MUST_COPY)
        case .events(let stream):
            return MHD_create_response_from_callback(
                .max, 4096,
                { stream, _, buffer, size in
                    let room = UnsafeMutableRawBufferPointer(start: buffer, count: size)
                    return borrow(stream, as: EventStream.self)?.read(into: room) ?? http_end_of_stream
                }, Unmanaged.passRetained(stream).toOpaque(),
                { stream in stream.map { Unmanaged<EventStream>.fromOpaque($0).takeRetainedValue() }?.close() })
        }
    }
}

/// The object behind a C callback's context.
func borrow<Object: AnyObject>(_ context: UnsafeMutableRawPointer?, as _: Object.Type) -> Object? {
    context.map { Unmanaged<Object>.fromOpaque($0).takeUnretainedValue() }
}
