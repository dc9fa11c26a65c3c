import CupcakeCore
import ZeroMQ

/// The events that are synced together, and the requests that must wait for that.
final class Batch {
    /// What becomes of a request once the batch is synced.
    enum Step {
        /// This reply is sent.
        case send(Frame, refusedAs: Refusal.Code?)
        /// Its reply, which is the next of the drafts, is sent.
        case sendDraft
        case resume(() -> Void)
    }

    struct Waiter {
        let request: PendingRequest
        let step: Step
    }

    private static let mostKeptRequests = 2000

    /// One for each event.
    private(set) var effects: [Effect] = []
    /// `earlyDrafts`, and then `drafts`, have the records in the order of `effects`, and the replies in the order of the
    /// waiters whose step is `sendDraft`.
    private(set) var earlyDrafts: [EarlyDrafts] = []
    private(set) var drafts = Drafts()
    private(set) var waiting: [Waiter] = []
    /// Whether it is to be written even without events, as a seal.
    var isSeal = false
    /// Runs once the store has taken the batch in, and before any request goes on.
    var whenStored: (() -> Void)?

    var needsDisk: Bool { !effects.isEmpty || isSeal }

    var isEmpty: Bool { !needsDisk && waiting.isEmpty }

    func add(_ record: consuming EventRecord, effect: consuming Effect) {
        drafts.records.append(record)
        effects.append(effect)
    }

    func hold(draft: consuming any ReplyDraft, for request: PendingRequest) {
        hold(request, then: .sendDraft)
        drafts.replies.append(Drafts.Reply(header: request.header, draft: draft))
    }

    func hold(_ request: PendingRequest, then step: consuming Step) {
        waiting.append(Waiter(request: request, step: step))
    }

    /// Moves the drafts so far to `earlyDrafts`.
    func setDraftsAside() -> EarlyDrafts {
        let early = EarlyDrafts(exchange(&drafts, with: Drafts()))
        earlyDrafts.append(early)
        drafts.records.reserveCapacity(early.count)
        drafts.replies.reserveCapacity(early.count)
        return early
    }

    /// Keeps its memory for the next use, unless a flood has made it large.
    func clear() {
        let keepsMemory = waiting.count <= Self.mostKeptRequests
        earlyDrafts.removeAll(keepingCapacity: keepsMemory)
        drafts.records.removeAll(keepingCapacity: keepsMemory)
        drafts.replies.removeAll(keepingCapacity: keepsMemory)
        effects.removeAll(keepingCapacity: keepsMemory)
        waiting.removeAll(keepingCapacity: keepsMemory)
        isSeal = false
    }
}
