import CupcakeCore
import CupcakeProtocol

/// Requests that wait for something to happen, oldest first. They count against this list's limit, and no allowance.
final class WaitList {
    struct Wait {
        let request: PendingRequest
        /// What the feature finds the wait by.
        let label: String?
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
    func add(_ wait: Wait) {
        if waits.count >= Self.mostWaits {
            let counts = Dictionary(waits.map { ($0.request.requester, 1) }, uniquingKeysWith: +)
            let most = counts.values.max()
            let evicted = waits.remove(at: waits.firstIndex { counts[$0.request.requester] == most } ?? 0)
            responder.turnAway(
                evicted.request, with: Refusal(.busy, "\(Self.mostWaits) requests are waiting; ask again"))
        }
        wait.request.charge = nil
        wait.request.wasRolledBack = false
        // The empty reply shows nothing. If it waited for a batch it could be rolled back, and would then wait again.
        wait.request.mayShowUnsynced = false
        waits.append(wait)
    }

    func takeFirst() -> PendingRequest? { waits.isEmpty ? nil : waits.removeFirst().request }

    func take(where isWanted: (Wait) -> Bool) -> [PendingRequest] {
        let taken = waits.filter(isWanted)
        if !taken.isEmpty { waits.removeAll(where: isWanted) }
        return taken.map(\.request)
    }

    /// Answers some waits with the empty reply.
    func dismiss(where isOver: (Wait) -> Bool) {
        for request in take(where: isOver) { responder.reply(to: request, with: emptyReply) }
    }
}
