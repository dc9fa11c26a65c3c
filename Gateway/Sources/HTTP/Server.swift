import CMicroHTTPD
import Dispatch
import Glibc
import Synchronization

/// An HTTP server on libmicrohttpd. Each connection has a thread, which waits while a task makes its response.
package final class Server: Sendable {
    private struct Connection {
        enum Phase {
            /// libmicrohttpd's own timeout starts again with every byte, so a trickle would never meet it.
            case receiving(Request?, deadline: ContinuousClock.Instant)
            case answering, streaming

            static func receiving(_ request: Request?) -> Phase { .receiving(request, deadline: .now + patience) }
        }

        let peer: Address
        var phase = Phase.receiving(nil)
    }

    private static let mostConnections: UInt32 = 1000
    private static let mostConnectionsPerAddress = 100
    /// The time for a request's head, and again for its body.
    private static let patience = Duration.seconds(10)
    private static let stalledReaderSeconds: UInt32 = 30
    /// A body that is too large is read and dropped up to this size, since many clients see no reply until they finish.
    private static let largestDroppedBody = 4 << 20

    private let respond: @Sendable (Request) async -> Response
    /// By socket. An entry goes before its socket is closed.
    private let connections = Mutex<[Int32: Connection]>([:])

    package init(_ respond: @escaping @Sendable (Request) async -> Response) { self.respond = respond }

    /// Serves while `waitToStop`, which is to take about a second, says false. Then it finishes the replies in hand.
    package func run(on address: ListenAddress, ready: (ListenAddress) -> Void, waitToStop: () -> Bool)
        throws(ListenError)
    {
        var address = address
        guard let daemon = start(on: try address.open()) else {
            throw ListenError(description: "libmicrohttpd could not start on \(address)")
        }
        ready(address)
        while !waitToStop() { dropSlowSenders() }
        close(MHD_quiesce_daemon(daemon))
        let deadline = ContinuousClock.now + Self.patience
        while isAnswering, .now < deadline { usleep(10_000) }
    }

    private func start(on listener: Int32) -> OpaquePointer? {
        http_start(
            listener, Self.mostConnections, Self.stalledReaderSeconds, Unmanaged.passRetained(self).toOpaque(),
            { server, peer, _ in
                peer.flatMap { borrow(server, as: Server.self)?.admits(Address($0)) } == true ? .YES : .NO
            },
            { server, connection, _, change in
                let entry =
                    change == .CONNECTION_NOTIFY_STARTED ? Connection(peer: Address(http_peer(connection))) : nil
                borrow(server, as: Server.self)?.connections.withLock { $0[http_socket(connection)] = entry }
            },
            { server, connection, path, method, _, data, size, _ in
                guard let server = borrow(server, as: Server.self), let path, let method, let size else { return .NO }
                defer { size.pointee = 0 }
                let bytes = UnsafeRawBufferPointer(start: data, count: size.pointee)
                return server.receive(
                    bytes, on: connection, method: String(cString: method), path: String(cString: path))
            },
            { server, connection, _, _ in borrow(server, as: Server.self)?.enter(.receiving(nil), on: connection) })
    }

    private func admits(_ peer: Address) -> Bool {
        peer.isLocal || connections.withLock { $0.values.count { $0.peer == peer } } < Self.mostConnectionsPerAddress
    }

    /// Called once with the head, once for each piece of the body, and once more with nothing.
    private func receive(_ bytes: UnsafeRawBufferPointer, on connection: OpaquePointer?, method: String, path: String)
        -> MHD_Result
    {
        guard let entry = connections.withLock({ $0[http_socket(connection)] }),
            case .receiving(let begun, let deadline) = entry.phase
        else { return .NO }
        var request = begun ?? Request(connection, method: method, path: path, peer: entry.peer)
        if begun == nil, request.headers["content-length"].flatMap({ UInt64($0) }) ?? 0 > Self.largestDroppedBody {
            request.dropBody()
        } else if begun == nil || !bytes.isEmpty {
            request.receive(bytes)
            enter(begun == nil ? .receiving(request) : .receiving(request, deadline: deadline), on: connection)
            return .YES
        }
        enter(.answering, on: connection)
        guard let response = waitForResponse(to: request) else { return .NO }
        if case .events = response.body { enter(.streaming, on: connection) }
        return response.queue(on: connection)
    }

    private func waitForResponse(to request: Request) -> Response? {
        let response = Mutex<Response?>(nil)
        let done = DispatchSemaphore(value: 0)
        Task {
            let made = await respond(request)
            response.withLock { $0 = made }
            done.signal()
        }
        done.wait()
        return response.withLock { $0 }
    }

    private func enter(_ phase: Connection.Phase, on connection: OpaquePointer?) {
        connections.withLock { $0[http_socket(connection)]?.phase = phase }
    }

    private func dropSlowSenders() {
        connections.withLock { connections in
            for (socket, connection) in connections {
                guard case .receiving(_, let deadline) = connection.phase, deadline < .now else { continue }
                shutdown(socket, Int32(SHUT_RDWR))
            }
        }
    }

    private var isAnswering: Bool {
        connections.withLock { $0.values.contains { if case .answering = $0.phase { true } else { false } } }
    }
}
