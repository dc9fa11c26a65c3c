import CupcakeCore
import CupcakeRecords
import JSON
import Journal
import Posix

/// Keeps one JSON file for each order, by following the log with a cursor. Nothing waits for these files.
///
/// Each step has two jobs. The first reads a page of the log to learn which orders changed. The socket thread then
/// looks those orders up, and the second job writes their files.
final class OrderFiles {
    /// Some records whose orders could not all be written. They are tried again, and the cursor moves on.
    private struct FailedRun {
        let after: Int
        let through: Int
        /// The orders of these records that need not be written again.
        let written: Set<Int>
        let reasons: [String]
    }

    /// When more records than this come between two ticks, few files are written, which leaves the disk to intake.
    private static let rush = (records: 500, files: 10)
    private static let idleMillisecondsBetweenChecks = 1000
    private static let quietMillisecondsBeforeSaving = 5000
    /// With this many, the fault is not one order's, and the cursor waits.
    private static let mostFailedRuns = 100

    private let store: Store
    private let queue: FairQueue
    private let folder: OrderFolder
    /// The files show every record up to this one, but for the failed runs.
    private var cursor: Int
    private var savedCursor: Int
    private var failedRuns: [FailedRun] = []
    /// How many of the store's records about orders the cursor has passed, at least.
    private var passedCount = 0
    private var obstacle: String?
    private var reportedProblem = false
    private var isWorking = false
    private var lastTick: (sequence: Int, changedMilliseconds: Int, checkedMilliseconds: Int)

    init(store: Store, queue: FairQueue, at now: Moment) {
        self.store = store
        self.queue = queue
        folder = OrderFolder(disk: store.disk)
        savedCursor = folder.readSavedCursor()
        cursor = savedCursor <= store.lastSequence ? savedCursor : 0
        lastTick = (store.lastSequence, now.elapsedMilliseconds, now.elapsedMilliseconds)
    }

    var isBehind: Bool { cursor < store.lastSequence }

    /// Whether more work would bring the files nearer to the log.
    var isCatchingUp: Bool { isWorking || isBehind && problem == nil }

    /// About how many changes to orders the files do not show.
    var lag: Int {
        min(store.lastSequence - cursor, store.index.orders.recordCount - passedCount)
            + failedRuns.reduce(0) { $0 + $1.reasons.count }
    }

    var problem: String? {
        obstacle.map { "order files are paused: \($0)" }
            ?? failedRuns.first?.reasons.first.map { "some order files are missing or old: \($0)" }
    }

    /// Starts the next step, if one is due. Call it on every tick.
    func follow(at now: Moment) {
        let milliseconds = now.elapsedMilliseconds
        let newRecords = store.lastSequence - exchange(&lastTick.sequence, with: store.lastSequence)
        if newRecords > 0 { lastTick.changedMilliseconds = milliseconds }
        guard !isWorking else { return }
        let isCheckDue = milliseconds - lastTick.checkedMilliseconds >= Self.idleMillisecondsBetweenChecks
        if isCheckDue { lastTick.checkedMilliseconds = milliseconds }

        if isCheckDue, !failedRuns.isEmpty {
            retry(failedRuns[0])
        } else if isBehind, failedRuns.count < Self.mostFailedRuns {
            advance(atMost: newRecords > Self.rush.records ? Self.rush.files : .max)
        } else if isCheckDue {
            let isQuiet = milliseconds - lastTick.changedMilliseconds >= Self.quietMillisecondsBeforeSaving
            // Even with nothing to write, a step notices that the folder has been deleted.
            if isQuiet, cursor != savedCursor { saveCursor() } else { advance(atMost: .max) }
        }
    }

    /// Moves the cursor on by a page, and goes on at once unless orders are pouring in.
    private func advance(atMost fileCount: Int) {
        let start = (cursor: cursor, lastSequence: store.lastSequence)
        step(after: cursor, through: store.lastSequence, atMost: fileCount) { [self] run, failed in
            cursor = run.through
            passedCount =
                isBehind
                ? min(passedCount + run.numbers.count, store.index.orders.recordCount) : store.index.orders.recordCount
            if let failed { failedRuns.append(failed) }
            let isCalm = fileCount == .max && store.lastSequence - lastTick.sequence <= Self.rush.records
            if isCalm, cursor > start.cursor, cursor < start.lastSequence, failedRuns.count < Self.mostFailedRuns {
                advance(atMost: .max)
            }
        }
    }

    private func retry(_ failed: FailedRun) {
        step(after: failed.after, through: failed.through, atMost: .max, skipping: failed.written) { [self] _, again in
            failedRuns.removeFirst()
            if let again { failedRuns.append(again) }
            if again == nil, let next = failedRuns.first { return retry(next) }
            if isBehind, failedRuns.count < Self.mostFailedRuns { advance(atMost: Self.rush.files) }
        }
    }

    /// `finish` is not called if the step could not begin, or if the folder had gone and everything starts over.
    private func step(
        after: Int, through: Int, atMost fileCount: Int, skipping written: Set<Int> = [],
        finish: @escaping (ChangedOrders, FailedRun?) -> Void
    ) {
        isWorking = true
        queue.run(for: nil) { [folder, log = store.log, hasOrders = store.index.orders.recordCount > 0] in
            let readiness = hasOrders ? folder.prepare(toWrite: after < through) : .ready
            return (readiness, ChangedOrders(in: log, after: after, through: through, atMost: fileCount))
        } then: { [self] readiness, run in
            switch readiness {
            case .ready:
                write(run, after: after, skipping: written, finish: finish)
            case .created where after == 0 && failedRuns.isEmpty:
                write(run, after: after, skipping: written, finish: finish)
            case .created:
                cursor = 0
                savedCursor = 0
                passedCount = 0
                failedRuns = []
                endStep(obstacle: nil)
            case .blocked(let reason):
                endStep(obstacle: reason)
            }
        }
    }

    private func write(
        _ run: ChangedOrders, after: Int, skipping written: Set<Int>,
        finish: @escaping (ChangedOrders, FailedRun?) -> Void
    ) {
        let locations = Set(run.numbers).subtracting(written).sorted().filter(store.index.orders.has).map {
            store.index.orders.location(of: $0)
        }
        queue.run(for: nil) { [folder, log = store.log] in
            folder.write(locations, with: log.makeReader())
        } then: { [self] failures in
            let reasons =
                (run.failure.map { [$0.description] } ?? []) + failures.map { "order \($0.number): \($0.reason)" }
            let written = Set(run.numbers).subtracting(failures.map(\.number))
            let failed =
                reasons.isEmpty
                ? nil : FailedRun(after: after, through: run.through, written: written, reasons: reasons)
            isWorking = false
            obstacle = nil
            finish(run, failed)
            reportProblem()
        }
    }

    /// After a crash, the files are written again from the saved cursor on.
    private func saveCursor() {
        isWorking = true
        queue.run(for: nil) { [folder, cursor] in
            Result { () throws(SystemError) in try folder.saveCursor(cursor) }
        } then: { [self, cursor] result in
            guard case .failure(let error) = result else {
                savedCursor = cursor
                return endStep(obstacle: nil)
            }
            lastTick.changedMilliseconds = lastTick.checkedMilliseconds
            endStep(obstacle: error.description)
        }
    }

    private func endStep(obstacle: String?) {
        isWorking = false
        self.obstacle = obstacle
        reportProblem()
    }

    private func reportProblem() {
        guard exchange(&reportedProblem, with: problem != nil) != (problem != nil) else { return }
        if let problem { Log.warning(problem) } else { Log.info("order files are being written again") }
    }
}

/// The orders that a run of the log's records are about.
private struct ChangedOrders: Sendable {
    /// One for each record.
    var numbers: [Int] = []
    /// The run's last record.
    var through: Int
    var failure: JournalError?

    init(in log: any EventLog, after: Int, through last: Int, atMost count: Int) {
        through = after
        guard after < last else { return }
        let page = log.page(after: after)
        through = min(page.cursor, last)
        failure = page.failure
        for record in page.records where record.sequence <= through {
            let event = (try? JSON(parsing: record.line)).flatMap { Event(record: $0, withDetails: false) }
            if let number = event?.orderNumber { numbers.append(number) }
            guard numbers.count >= count else { continue }
            through = record.sequence
            break
        }
    }
}
