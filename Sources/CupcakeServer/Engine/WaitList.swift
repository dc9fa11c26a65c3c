import CupcakeCore
import CupcakeProtocol

/// Requests that wait for something to happen, oldest first. They count against this list's limit, and no allowance.
final class WaitList {
    /// What a wait can be found by.
    enum Key: Equatable {
        /// The hash of the request's key.
        case retry(Token)
        case consumer(String)
    }

    struct Wait {
        let request: PendingRequest
        let connection: Connection
        let key: Key?
        let deadlineMilliseconds: Int
    }

    static let mostWaits = 1000

    private let responder: Responder
    private let emptyReply: any ReplyBody
    private var waits: [Wait] = []

    /// `emptyReply` says that nothing has happened.
    init(responder: Responder, emptyReply: any ReplyBody) {
        self.responder = responder
        self.emptyReply = emptyReply
    }

    var count: Int { waits.count }

    var isEmpty: Bool { waits.isEmpty }

    /// Adds a wait. If the list is full, the oldest wait of the connection that has most is answered with `busy`.
    ///
    /// A caller that has left cannot be told from one that waits, so a newcomer is never the one to be turned away.
    func add(_ request: PendingRequest, key: Key?, until deadlineMilliseconds: Int) {
        if waits.count >= Self.mostWaits {
            let counts = Dictionary(waits.map { ($0.connection, 1) }, uniquingKeysWith: +)
            let most = counts.values.max()
            let evicted = waits.remove(at: waits.firstIndex { counts[$0.connection] == most } ?? 0)
            responder.refuse(evicted.request, Refusal(.busy, "\(Self.mostWaits) requests are waiting; ask again"))
        }
        responder.allowances.release(request)
        request.mayCommit = true
        waits.append(
            Wait(
                request: request, connection: request.route.connection, key: key,
                deadlineMilliseconds: deadlineMilliseconds))
    }

    func takeFirst() -> PendingRequest? { waits.isEmpty ? nil : waits.removeFirst().request }

    func take(where isWanted: (Wait) -> Bool) -> [PendingRequest] {
        let taken = waits.filter(isWanted)
        if !taken.isEmpty { waits.removeAll(where: isWanted) }
        return taken.map(\.request)
    }

    /// The reply shows nothing, so it goes at once. In a batch it could be rolled back, and would then wait again.
    func dismiss(where isOver: (Wait) -> Bool) {
        for request in take(where: isOver) { responder.reply(to: request, emptyReply.writeMembers) }
    }
}
