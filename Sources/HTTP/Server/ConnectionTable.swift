#if Gateway
    import Posix
    import Synchronization

    /// What the server knows about one open connection.
    struct Connection {
        enum Phase {
            /// libmicrohttpd's own timeout restarts with every byte, so these two phases have a deadline of their own.
            case awaitingHead(deadline: ContinuousClock.Instant)
            case receivingBody(HTTPRequest, deadline: ContinuousClock.Instant)
            /// libmicrohttpd gets one more turn, in which it stops reading. Suspended any sooner, it would read again when it
            /// resumes, and drop the response if the client has closed its sending side.
            case received(HTTPRequest)
            /// The connection is suspended while a task makes the response. Only a `GET` has its task here, to be cancelled.
            case awaitingResponse(Task<Void, Never>?)
            /// libmicrohttpd is writing the response.
            case responding
            case streaming(EventStream)
        }

        /// How long a client may take to send a request's head, and again to send its body.
        static let receiveTimeout = Duration.seconds(10)

        let peer: ClientAddress
        var phase = Phase.awaitingHead(deadline: .now + receiveTimeout)
    }

    /// The open connections of all listeners. An entry is removed before its socket is closed.
    final class ConnectionTable: Sendable {
        static let maxConnections = 1000
        private static let maxConnectionsPerAddress = 100
        /// How many large bodies may be arriving at once.
        private static let maxUploads = (all: 64, perAddress: 8)

        private let connections = Mutex<[ConnectedSocket: Connection]>([:])

        subscript(socket: ConnectedSocket) -> Connection? {
            get { connections.withLock { $0[socket] } }
            set { connections.withLock { $0[socket] = newValue } }
        }

        func setPhase(of socket: ConnectedSocket, to phase: Connection.Phase) {
            connections.withLock { $0[socket]?.phase = phase }
        }

        /// Whether the limits allow one more connection from this peer. A local proxy has no limit of its own.
        func hasRoom(for peer: ClientAddress) -> Bool {
            connections.withLock { connections in
                guard connections.count < Self.maxConnections else { return false }
                return peer.isLocal || connections.values.count { $0.peer == peer } < Self.maxConnectionsPerAddress
            }
        }

        func hasRoomForUpload(from address: ClientAddress) -> Bool {
            let senders = connections.withLock { connections in
                connections.values.compactMap { connection -> ClientAddress? in
                    guard case .receivingBody(let request, _) = connection.phase, request.isUpload else { return nil }
                    return request.address
                }
            }
            return senders.count < Self.maxUploads.all && senders.count { $0 == address } < Self.maxUploads.perAddress
        }

        /// Whether any response other than an event stream is being written.
        var isResponding: Bool {
            connections.withLock { connections in
                connections.values.contains { if case .responding = $0.phase { true } else { false } }
            }
        }

        /// Shuts down each connection whose client has missed its deadline. libmicrohttpd then closes it.
        func disconnectSlowSenders() {
            connections.withLock { connections in
                for (socket, connection) in connections {
                    switch connection.phase {
                    case .awaitingHead(let deadline), .receivingBody(_, let deadline):
                        if deadline < .now { socket.disconnect() }
                    case .received, .awaitingResponse, .responding, .streaming:
                        break
                    }
                }
            }
        }

        /// Ends what would hold up a stop: event streams, and each `GET`, which may be a long poll and is safe to repeat.
        func endWaits() {
            for phase in connections.withLock({ $0.values.map(\.phase) }) {
                if case .streaming(let stream) = phase { stream.close() }
                if case .awaitingResponse(let task) = phase { task?.cancel() }
            }
        }
    }
#endif
