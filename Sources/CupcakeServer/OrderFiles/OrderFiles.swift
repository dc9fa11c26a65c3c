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
    /// When more records than this come between two ticks, few files are written, which leaves the disk to intake.
    private static let rush = (records: 500, files: 10)
    private static let idleMillisecondsBetweenChecks = 1000
    private static let quietMillisecondsBeforeSaving = 5000
    /// With this many failures the fault is not one order's, so the cursor waits.
    private static let mostFailures = 1000

    private let store: Store
    private let queue: FairQueue
    private let folder: OrderFolder
    /// The files show every record up to this one, but for the failures.
    private var cursor: Int
    private var savedCursor: Int
    /// By order number, why its file could not be written. Each is tried again once a second.
    private var failures: [Int: String] = [:]
    /// Damage that the cursor has passed, so that some order's file may be old.
    private var damage: String?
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
        min(store.lastSequence - cursor, store.index.orders.recordCount - passedCount) + failures.count
            + (damage == nil ? 0 : 1)
    }

    var problem: String? {
        let failure = damage ?? failures.min { $0.key < $1.key }.map { "order \($0.key): \($0.value)" }
        return obstacle.map { "order files are paused: \($0)" }
            ?? failure.map { "some order files are missing or old: \($0)" }
    }

    /// Starts the next step, if one is due. Call it on every tick.
    func follow(at now: Moment) {
        let milliseconds = now.elapsedMilliseconds
        let newRecords = store.lastSequence - exchange(&lastTick.sequence, with: store.lastSequence)
        if newRecords > 0 { lastTick.changedMilliseconds = milliseconds }
        guard !isWorking else { return }
        let isCheckDue = milliseconds - lastTick.checkedMilliseconds >= Self.idleMillisecondsBetweenChecks
        if isCheckDue { lastTick.checkedMilliseconds = milliseconds }

        let isQuiet = milliseconds - lastTick.changedMilliseconds >= Self.quietMillisecondsBeforeSaving
        if isCheckDue, isQuiet, cursor != savedCursor, !isBehind, failures.isEmpty, damage == nil {
            saveCursor()
        } else if isCheckDue || isBehind && failures.count < Self.mostFailures {
            // Even with nothing to write, a step notices that the folder has been deleted.
            let fileCount = newRecords > Self.rush.records ? Self.rush.files : .max
            step(atMost: fileCount, retrying: isCheckDue ? Array(failures.keys) : [])
        }
    }

    /// Reads which orders the next page of the log is about, and has their files written.
    private func step(atMost fileCount: Int, retrying failed: [Int] = []) {
        isWorking = true
        let last = failures.count < Self.mostFailures ? store.lastSequence : cursor
        queue.run(for: nil) { [folder, log = store.log, cursor, hasOrders = store.index.orders.recordCount > 0] in
            let readiness = hasOrders ? folder.prepare(toWrite: cursor < last || !failed.isEmpty) : .ready
            return (readiness, ChangedOrders(in: log, after: cursor, through: last, atMost: fileCount))
        } then: { [self] readiness, run in
            switch (readiness, run.failure) {
            case (.blocked(let reason), _):
                endStep(obstacle: reason)
            case (.created, _) where cursor > 0:
                (cursor, savedCursor, passedCount, failures, damage) = (0, 0, 0, [:], nil)
                endStep(obstacle: nil)
            case (_, .system(let error)) where !error.isMissingFile:
                endStep(obstacle: error.description)
            default:
                write(run, and: failed, thenGoOn: fileCount == .max && run.through < last)
            }
        }
    }

    private func write(_ run: ChangedOrders, and failed: [Int], thenGoOn: Bool) {
        let numbers = Set(run.numbers + failed).sorted().filter(store.index.orders.has)
        queue.run(for: nil) {
            [folder, log = store.log, locations = numbers.map { store.index.orders.location(of: $0) }] in
            folder.write(locations, with: log.makeReader())
        } then: { [self] reasons in
            for number in numbers { failures[number] = reasons[number] }
            damage = damage ?? run.failure?.description
            cursor = run.through
            let total = store.index.orders.recordCount
            passedCount = isBehind ? min(passedCount + run.numbers.count, total) : total
            endStep(obstacle: nil)
            // While orders pour in, the next step waits for a tick.
            if thenGoOn, store.lastSequence - lastTick.sequence <= Self.rush.records { step(atMost: .max) }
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
