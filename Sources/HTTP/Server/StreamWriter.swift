#if Gateway
    import CMicroHTTPD

    /// Gives libmicrohttpd an event stream's bytes, and suspends the connection while there are none.
    final class StreamWriter {
        private let stream: EventStream
        private let connection: OpaquePointer?
        private let loop: EventLoop

        init(_ stream: EventStream, to connection: OpaquePointer?, in loop: EventLoop) {
            self.stream = stream
            self.connection = connection
            self.loop = loop
        }

        deinit { stream.close() }

        /// Returns a response that keeps this writer alive until libmicrohttpd is done with it.
        func makeLibraryResponse() -> OpaquePointer? {
            let read: MHD_ContentReaderCallback = { context, _, start, size in
                let buffer = UnsafeMutableRawBufferPointer(start: start, count: size)
                return object(in: context, as: StreamWriter.self)?.fill(buffer) ?? http_end_of_stream
            }
            let release: MHD_ContentReaderFreeCallback = { context in
                if let context { Unmanaged<StreamWriter>.fromOpaque(context).release() }
            }
            let unknownSize = UInt64.max
            let context = Unmanaged.passRetained(self).toOpaque()
            return MHD_create_response_from_callback(unknownSize, 4096, read, context, release)
        }

        private func fill(_ buffer: UnsafeMutableRawBufferPointer) -> Int? {
            let count = stream.read(into: buffer)
            if count == 0 { loop.suspend(connection, during: stream.waitUntilReadable) }
            return count
        }
    }
#endif
