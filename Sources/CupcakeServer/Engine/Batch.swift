import CupcakeCore
import Journal

/// The events that are synced together, and the requests that wait for that.
final class Batch {
    struct Waiter {
        let request: PendingRequest
        /// Sends the request's reply, or takes its next step.
        let proceed: () -> Void
    }

    /// A batch is closed once its records come to this much. It can be over by the records of one request.
    static let mostBytes = 1 << 20

    var records: [Payload] = []
    var byteCount = 0
    /// What each record's event did.
    var effects: [Effect] = []
    var waiters: [Waiter] = []
    var drafts: [ReplyDraft] = []
    /// Whether the batch is written even without events, as a seal.
    var isSeal = false
    /// The shop's counts when the batch was closed.
    var counts: ShopCounts?
    /// Runs after the store has taken the batch in, and before any waiter proceeds.
    var whenStored: (() -> Void)?

    var needsDisk: Bool { !effects.isEmpty || isSeal }

    var isEmpty: Bool { !needsDisk && waiters.isEmpty }
}
