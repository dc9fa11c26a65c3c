#if Gateway
    import CMicroHTTPD
    import Posix

    // Requests from libmicrohttpd, and responses to it.

    extension HTTPRequest {
        init(_ connection: OpaquePointer?, method: String, escapedPath: String, peer: ClientAddress) {
            self.init(
                method: method, path: escapedPath.split(separator: "/").map { unescaped(String($0)) },
                query: values(.GET_ARGUMENT_KIND, of: connection).map { (unescaped($0), $1.map(unescaped)) },
                headers: values(.HEADER_KIND, of: connection), peer: peer)
            socket = ConnectedSocket(of: connection)
        }
    }

    extension ConnectedSocket {
        init(of connection: OpaquePointer?) { self.init(descriptor: http_socket(connection)) }
    }

    private typealias NamedValues = [(name: String, value: String?)]

    private func values(_ kind: MHD_ValueKind, of connection: OpaquePointer?) -> NamedValues {
        var pairs: NamedValues = []
        _ = withUnsafeMutablePointer(to: &pairs) { pairs in
            MHD_get_connection_values(
                connection, kind,
                { pairs, _, name, value in
                    let pair = (name.map(String.init(cString:)) ?? "", value.map(String.init(cString:)))
                    pairs?.assumingMemoryBound(to: NamedValues.self).pointee.append(pair)
                    return .YES
                }, pairs)
        }
        return pairs
    }

    private func unescaped(_ text: String) -> String {
        var bytes = Array(text.utf8CString)
        let count = MHD_http_unescape(&bytes)
        return String(decoding: bytes.prefix(count).map(UInt8.init(bitPattern:)), as: UTF8.self)
    }

    extension HTTPResponse {
        /// Hands the response to libmicrohttpd, which sends it. If that fails, the connection is closed when it resumes.
        func queue(on connection: OpaquePointer?, in loop: EventLoop) {
            guard let response = makeLibraryResponse(for: connection, in: loop) else { return }
            defer { MHD_destroy_response(response) }
            for (name, value) in headers { MHD_add_response_header(response, name, value) }
            for cookie in cookies { MHD_add_response_header(response, "Set-Cookie", cookie) }
            MHD_queue_response(connection, UInt32(status), response)
        }

        private func makeLibraryResponse(for connection: OpaquePointer?, in loop: EventLoop) -> OpaquePointer? {
            switch body {
            case .bytes(var bytes): MHD_create_response_from_buffer(bytes.count, &bytes, .RESPMEM_MUST_COPY)
            case .events(let stream): StreamWriter(stream, to: connection, in: loop).makeLibraryResponse()
            }
        }
    }

    /// Returns the object that a C callback's context points to, without changing its reference count.
    func object<Object: AnyObject>(in context: UnsafeMutableRawPointer?, as _: Object.Type) -> Object? {
        context.map { Unmanaged<Object>.fromOpaque($0).takeUnretainedValue() }
    }
#endif
