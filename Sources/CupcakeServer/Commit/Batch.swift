import CupcakeCore
import JSON

/// The events that are synced together, and everything that must wait for that.
struct Batch {
    /// What becomes of a request once all that it has seen is on disk.
    enum Step {
        /// Part of `replies`.
        case send(Range<Int>, refused: Refusal.Code?)
        /// Goes on with the order that the job's lookup of this index found.
        case withOrder(Int, (Placement) -> Void)
        case resume(() -> Void)
    }

    var job = Store.Job()
    private(set) var undos: [Shop.Undo] = []
    var waiting: [(ticket: Ticket, step: Step)] = []
    private(set) var replies: [UInt8] = []

    var needsDisk: Bool { job.writes || !job.lookups.isEmpty }

    var isEmpty: Bool { !needsDisk && waiting.isEmpty }

    /// Leaves an empty batch with room for twice as much, so that it seldom has to move.
    mutating func take() -> Batch {
        var next = Batch()
        if undos.count > 4 {
            next.job.payloads.reserveRoom(forTwice: job.payloads)
            next.undos.reserveCapacity(2 * undos.count)
            next.waiting.reserveCapacity(2 * waiting.count)
            next.replies.reserveCapacity(2 * replies.count)
        }
        return exchange(&self, with: next)
    }

    mutating func add(_ event: Event, as payload: Bytes, undo: consuming Shop.Undo) {
        if case .placed(let placement) = event {
            job.placed.append((job.payloads.count, placement.order.number))
        } else if let move = event.statusChange {
            job.moved.append(move)
        }
        job.payloads.append(payload)
        undos.append(undo)
    }

    mutating func hold(_ reply: Bytes, for ticket: Ticket, refused code: Refusal.Code?) {
        waiting.append((ticket, .send(replies.count..<replies.count + reply.count, refused: code)))
        replies += reply
    }
}
