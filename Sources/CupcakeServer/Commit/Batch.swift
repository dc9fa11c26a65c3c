import CupcakeCore
import JSON

/// The events that are synced together, and everything that must wait for that.
final class Batch {
    /// What becomes of a request once all that it has seen is on disk.
    enum Step {
        /// Part of `replies`.
        case send(Range<Int>, refused: Refusal.Code?)
        /// Goes on with the order that the job's lookup of this index found.
        case withOrder(Int, (Placement) -> Void)
        case resume(() -> Void)
    }

    struct Waiter {
        let ticket: Ticket
        let step: Step
    }

    private static let mostBytesKept = 1 << 20

    var job = Store.Job()
    private(set) var undos: [Shop.Undo] = []
    private(set) var waiting: [Waiter] = []
    private(set) var replies: [UInt8] = []

    var needsDisk: Bool { job.writes || !job.lookups.isEmpty }

    var isEmpty: Bool { !needsDisk && waiting.isEmpty }

    /// Keeps its memory for the next use, unless a flood has made it large.
    func clear() {
        let keepsMemory = replies.count + job.payloads.byteCount <= Self.mostBytesKept
        job.clear(keepingCapacity: keepsMemory)
        undos.removeAll(keepingCapacity: keepsMemory)
        waiting.removeAll(keepingCapacity: keepsMemory)
        replies.removeAll(keepingCapacity: keepsMemory)
    }

    func add(_ event: Event, as payload: Bytes, undo: consuming Shop.Undo) {
        if case .placed(let placement) = event {
            job.placed.append((job.payloads.count, placement.order.number))
        } else if let move = event.statusChange {
            job.moved.append(move)
        }
        job.payloads.append(payload)
        undos.append(undo)
    }

    func hold(_ reply: Bytes, for ticket: Ticket, refused code: Refusal.Code?) {
        hold(ticket, then: .send(replies.count..<replies.count + reply.count, refused: code))
        replies += reply
    }

    func hold(_ ticket: Ticket, then step: consuming Step) { waiting.append(Waiter(ticket: ticket, step: step)) }
}
