import CupcakeCore
import CupcakeProtocol

/// The way back to a caller.
struct Route {
    /// Which of the request sockets.
    let socket: Int
    let envelope: Envelope
}

/// Memory and time are shared out among requesters: first among the groups, and then among each group's connections.
/// Rights never depend on this.
struct Requester: Hashable {
    enum Group: Int, CaseIterable {
        case staff
        /// Customers on whose behalf a staff connection asks, such as the gateway's visitors.
        case visitors
        /// Customers with a connection of their own.
        case customers
    }

    var group: Group
    let socket: Int
    let routingID: [UInt8]
}

/// A request from its arrival to its reply.
final class PendingRequest {
    /// Kept so that the request can be handled again, after a wait or a failed batch.
    let body: [UInt8]
    let peer: Peer
    let route: Route
    let arrivalMilliseconds: Int

    var requester: Requester
    var header = ReplyHeader()
    /// Whether the operation changes the shop. Set after the request is authorized.
    var isChange = false
    /// What the request counts for in its allowance. Nil until it is admitted, and while it is on a wait list.
    var charge: Charge?
    /// Whether the answer could show a change that is not synced, and so must wait for the open batch.
    ///
    /// It is true at first. It becomes false when the request has waited for a sync or joins a wait list, or if its
    /// operation does not use the shop. It becomes true again whenever the handler looks at the shop or commits.
    var mayShowUnsynced = true
    /// The size of the records that it has committed.
    var recordBytes = 0
    /// Whether a batch has failed under the request. From then on it may read, but a change is refused.
    var wasRolledBack = false
    /// Called after the reply has been sent, with false if the caller could not be reached.
    var whenSent: ((_ isDelivered: Bool) -> Void)?

    init(_ body: [UInt8], from peer: Peer, route: Route, at now: Moment) {
        self.body = body
        self.peer = peer
        self.route = route
        arrivalMilliseconds = now.elapsedMilliseconds
        requester = Requester(group: .customers, socket: route.socket, routingID: route.envelope.frames.first ?? [])
    }

    /// Roughly the memory that the request itself takes.
    var ownBytes: Int { 1024 + body.count + route.envelope.byteCount }

    /// Whether to turn the request away although it was admitted. A request that has made a change is always answered.
    var isTooCostly: Bool { recordBytes == 0 && charge?.isOverdrawn == true }

    /// Forgets what an earlier try at handling the request left behind.
    func startOver() {
        charge?.bytes = ownBytes
        mayShowUnsynced = true
        recordBytes = 0
        whenSent = nil
    }
}
