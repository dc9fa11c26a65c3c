#if Gateway
    import CMicroHTTPD
    import Posix
    import Synchronization

    /// An HTTP server on libmicrohttpd. A connection is suspended while a task makes its response.
    package final class Server: Sendable {
        /// A connection is closed when its client has read nothing for this long.
        private static let stalledReaderSeconds: UInt32 = 30
        /// How long a stopping server waits for clients to read their responses.
        private static let stopTimeout = Duration.seconds(10)
        /// An oversized body is read and discarded up to this size, because many clients read no response until they have
        /// sent their whole request. A larger one is answered at once.
        private static let maxDiscardedBodyBytes = 4 << 20

        private let respond: @Sendable (HTTPRequest) async -> HTTPResponse
        private let bodyLimit: @Sendable (HTTPRequest) -> Int
        private let loop: EventLoop
        private let connections = ConnectionTable()
        private let isStopping = Atomic(false)

        /// Makes a server that calls `respond` for each complete request. It runs on the server's thread, so it must not
        /// block. `bodyLimit` is given a request's head, and says how large its body may be.
        package init(
            _ respond: @escaping @Sendable (HTTPRequest) async -> HTTPResponse,
            bodyLimit: @escaping @Sendable (HTTPRequest) -> Int
        ) throws(SystemError) {
            self.bodyLimit = bodyLimit
            self.respond = respond
            loop = try EventLoop()
        }

        /// Serves on the calling thread until `stop` is called, and then finishes the responses that are in progress.
        ///
        /// - Parameters:
        ///   - address: Where to listen. Every address that its host resolves to is served.
        ///   - onReady: Called once the server is listening, with the port that the system chose in place of port 0.
        package func run(on address: ListenAddress, onReady: (ListenAddress) -> Void) throws(SystemError) {
            let listeners = try Listener.open(address)
            // libmicrohttpd takes one listener for each of its daemons.
            let daemons = listeners.compactMap(startDaemon)
            defer { finish(daemons, listeningOn: listeners) }
            guard daemons.count == listeners.count else {
                throw SystemError("listen on \(address)", reason: "libmicrohttpd did not start")
            }
            var boundAddress = address
            boundAddress.port = listeners.first?.port ?? address.port
            onReady(boundAddress)
            var lastCheck = ContinuousClock.now
            while !isStopping.load(ordering: .relaxed) {
                loop.runOnce(daemons)
                guard lastCheck.duration(to: .now) >= .seconds(1) else { continue }
                connections.disconnectSlowSenders()
                lastCheck = .now
            }
        }

        /// Makes `run` return. Any thread may call it.
        package func stop() {
            isStopping.store(true, ordering: .relaxed)
            loop.interrupt()
        }

        private func startDaemon(on listener: Listener) -> OpaquePointer? {
            let shouldAccept: MHD_AcceptPolicyCallback = { context, peer, _ in
                guard let server = object(in: context, as: Server.self), let peer else { return .NO }
                return server.connections.hasRoom(for: ClientAddress(peer)) ? .YES : .NO
            }
            let onOpenOrClose: MHD_NotifyConnectionCallback = { context, connection, _, event in
                let isOpen = event == .CONNECTION_NOTIFY_STARTED
                let entry = isOpen ? Connection(peer: ClientAddress(http_peer(connection))) : nil
                object(in: context, as: Server.self)?.connections[ConnectedSocket(of: connection)] = entry
            }
            let onReceive: MHD_AccessHandlerCallback = { context, connection, path, method, _, data, unreadSize, _ in
                guard let server = object(in: context, as: Server.self), let path, let method, let unreadSize else {
                    return .NO
                }
                let bytes = UnsafeRawBufferPointer(start: data, count: unreadSize.pointee)
                unreadSize.pointee = 0
                return server.receive(
                    bytes, on: connection, method: String(cString: method), path: String(cString: path))
            }
            let onResponseSent: MHD_RequestCompletedCallback = { context, connection, _, _ in
                let phase = Connection.Phase.awaitingHead(deadline: .now + Connection.receiveTimeout)
                object(in: context, as: Server.self)?.connections.setPhase(
                    of: ConnectedSocket(of: connection), to: phase)
            }
            return http_start(
                listener.descriptor, UInt32(ConnectionTable.maxConnections), Self.stalledReaderSeconds,
                Unmanaged.passUnretained(self).toOpaque(), shouldAccept, onOpenOrClose, onReceive, onResponseSent)
        }

        private func finish(_ daemons: [OpaquePointer], listeningOn listeners: [Listener]) {
            for daemon in daemons { MHD_quiesce_daemon(daemon) }
            for listener in listeners { listener.refuseConnections() }
            let deadline = ContinuousClock.now + Self.stopTimeout
            while loop.hasSuspendedConnections || (connections.isResponding && .now < deadline) {
                connections.endWaits()
                loop.runOnce(daemons)
            }
            // libmicrohttpd may use the listeners and this server until MHD_stop_daemon has returned.
            withExtendedLifetime((self, listeners)) {
                for daemon in daemons { MHD_stop_daemon(daemon) }
            }
        }

        /// libmicrohttpd calls this once with the head, once for each piece of the body, and then with no bytes until
        /// the request is answered or suspended.
        private func receive(
            _ bytes: UnsafeRawBufferPointer, on connection: OpaquePointer?, method: String, path: String
        ) -> MHD_Result {
            let socket = ConnectedSocket(of: connection)
            guard let entry = connections[socket] else { return .NO }
            switch entry.phase {
            case .awaitingHead:
                var request = HTTPRequest(connection, method: method, escapedPath: path, peer: entry.peer)
                request.bodyLimit = bodyLimit(request)
                guard !request.isUpload || connections.hasRoomForUpload(from: request.address) else { return .NO }
                let declaredSize = request.headers["content-length"].flatMap { UInt64($0) } ?? 0
                if declaredSize > Self.maxDiscardedBodyBytes {
                    request.discardBody()
                    return answer(request, on: connection)
                }
                connections.setPhase(
                    of: socket, to: .receivingBody(request, deadline: .now + Connection.receiveTimeout))
                return .YES
            case .receivingBody(var request, let deadline):
                request.appendToBody(bytes)
                connections.setPhase(
                    of: socket, to: bytes.isEmpty ? .received(request) : .receivingBody(request, deadline: deadline))
                return .YES
            case .received(let request):
                return answer(request, on: connection)
            case .awaitingResponse, .responding, .streaming:
                return .NO
            }
        }

        private func answer(_ request: HTTPRequest, on connection: OpaquePointer?) -> MHD_Result {
            // Clients that keep their connections open would otherwise put a stop off for ever.
            guard !isStopping.load(ordering: .relaxed) else { return .NO }
            let socket = ConnectedSocket(of: connection)
            // The task runs on this same thread, so no other thread uses the pointer.
            nonisolated(unsafe) let connection = connection
            let task = loop.suspend(connection) { [self] in
                let response = await respond(request)
                connections.setPhase(of: socket, to: response.stream.map { .streaming($0) } ?? .responding)
                response.queue(on: connection, in: loop)
            }
            connections.setPhase(of: socket, to: .awaitingResponse(request.method == "GET" ? task : nil))
            return .YES
        }
    }
#endif
