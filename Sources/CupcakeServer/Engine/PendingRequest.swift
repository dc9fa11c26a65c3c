import CupcakeCore
import CupcakeProtocol

/// The way back to a caller.
struct Route {
    /// Which of the request sockets.
    let socket: Int
    let envelope: Envelope

    var connection: Connection { Connection(socket: socket, routingID: envelope.routingID) }
}

/// One connection to a request socket. Allowances are shared out by connection, and rights never depend on it.
struct Connection: Hashable {
    let socket: Int
    let routingID: [UInt8]
}

/// A request from its arrival to its reply.
final class PendingRequest {
    /// It is kept so that the request can be handled again if its batch fails.
    let body: [UInt8]
    let peer: Peer
    let route: Route
    let arrivalMilliseconds: Int

    var header = ReplyHeader()
    /// Its operation's, once its arguments and its caller's rights have been found good.
    var workload: Workload?
    /// False once a batch has failed under it. From then on it may read, but a change is refused.
    var mayCommit = true
    /// The allowance that it counts against, and how many bytes it counts for.
    var share: (lane: Allowances.Lane, bytes: Int)?

    init(_ body: [UInt8], from peer: Peer, route: Route, at now: Moment) {
        self.body = body
        self.peer = peer
        self.route = route
        arrivalMilliseconds = now.elapsedMilliseconds
    }

    var isAdmitted: Bool { share != nil }

    var isChange: Bool { workload == .change || workload == .slowChange }
}
