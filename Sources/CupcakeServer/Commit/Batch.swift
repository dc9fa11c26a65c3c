import CupcakeCore
import CupcakeProtocol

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

    var job = Store.Job()
    var undos: [Shop.Undo] = []
    var changes: [(change: Change, version: Int)] = []
    var waiting: [(ticket: Ticket, step: Step)] = []
    var replies: [UInt8] = []

    var needsDisk: Bool { job.writes || !job.lookups.isEmpty }

    var isEmpty: Bool { !needsDisk && waiting.isEmpty }
}
