import CupcakeCore
import Journal
import Posix

/// What the daemon has seen of its storage. The answer to a change depends on it, and so does `status`.
final class StorageHealth {
    private static let stallMilliseconds = 2000

    /// Why the latest write failed, or nil if it did not.
    private(set) var writeFailure: SystemError?
    /// Whether a batch that was undone may yet turn up in the log. The next write or change of role settles that.
    private(set) var mayHaveStoredFailedBatch = false

    private let disk: any Disk
    private var writingSinceMilliseconds: Int?
    private var unreadable: (description: String, isDamage: Bool)?

    init(of disk: any Disk) { self.disk = disk }

    func noteWriteStarted(at milliseconds: Int) { writingSinceMilliseconds = milliseconds }

    func note(_ outcome: AppendOutcome) {
        writingSinceMilliseconds = nil
        switch outcome {
        case .committed:
            if writeFailure != nil { Log.info("storage works again") }
            forgetFailure()
        case .refused(let error), .unknown(let error):
            if writeFailure == nil { Log.error("changes are being refused: \(error)") }
            writeFailure = error
            if case .unknown = outcome { mayHaveStoredFailedBatch = true }
        }
    }

    /// Damage stays in the status until a restart, and any other failure until a write succeeds.
    func note(unreadable error: JournalError) {
        guard unreadable?.isDamage != true else { return }
        let isDamage = if case .system = error { false } else { true }
        let description = error.description + (isDamage ? "; \(disk.adviceOnDamage)" : "")
        if unreadable == nil || isDamage { Log.error(description) }
        unreadable = (description, isDamage)
    }

    func forgetFailure() {
        writeFailure = nil
        mayHaveStoredFailedBatch = false
        if unreadable?.isDamage == false { unreadable = nil }
    }

    func complete(_ status: inout DaemonStatus, at now: Moment) {
        let waitedMilliseconds = writingSinceMilliseconds.map { now.elapsedMilliseconds - $0 } ?? 0
        if let writeFailure {
            status.health = "failing"
            status.problems.append(writeFailure.description)
        } else if waitedMilliseconds >= Self.stallMilliseconds {
            status.health = "stalled"
            status.problems.append("the disk has not answered for \(waitedMilliseconds / 1000) s")
        }
        if let unreadable { status.problems.append(unreadable.description) }
    }
}
