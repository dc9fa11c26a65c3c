import CupcakeCore
import Journal
import Posix

/// The engine's counters, and what it has seen of its storage.
final class Metrics {
    /// The shop's counts at one moment.
    struct ShopCounts {
        let lastNumber: Int
        let byStatus: StatusCounts
        let held: Set<Int>
        let leases: Int
        let consumers: Consumers

        init(of shop: Shop) {
            lastNumber = shop.orders.lastNumber
            byStatus = shop.orders.counts
            held = shop.orders.held
            leases = shop.kitchen.leaseCount
            consumers = shop.consumers
        }
    }

    private static let stallMilliseconds = 2000
    private static let syncsRemembered = 1000

    var requests = 0
    var refusals: [Refusal.Code: Int] = [:]
    var droppedReplies = 0
    /// As of the last synced batch.
    private(set) var synced: ShopCounts
    private(set) var lastWriteMilliseconds: Int
    private(set) var storageFailure: SystemError?
    /// Whether a batch that was undone may yet turn up in the log. The next write or change of role settles that.
    private(set) var mayHaveStoredFailedBatch = false

    private let disk: any Disk
    private let startMilliseconds: Int
    private var writingSinceMilliseconds: Int?
    private var unreadable: (description: String, isDamage: Bool)?
    private var syncCount = 0
    private var failedSyncCount = 0
    private var syncMicrosecondsTotal = 0
    private var latestSyncMicroseconds: [Int] = []

    init(shop: Shop, disk: any Disk, at now: Moment) {
        self.disk = disk
        synced = ShopCounts(of: shop)
        startMilliseconds = now.elapsedMilliseconds
        lastWriteMilliseconds = now.elapsedMilliseconds
    }

    func noteWriteStarted(at milliseconds: Int) { writingSinceMilliseconds = milliseconds }

    func noteSync(microseconds: Int, leaving counts: ShopCounts, at milliseconds: Int) {
        if storageFailure != nil { Log.info("storage works again") }
        forgetStorageFailure()
        synced = counts
        writingSinceMilliseconds = nil
        lastWriteMilliseconds = milliseconds
        if latestSyncMicroseconds.count < Self.syncsRemembered { latestSyncMicroseconds.append(0) }
        latestSyncMicroseconds[syncCount % Self.syncsRemembered] = microseconds
        syncCount += 1
        syncMicrosecondsTotal += microseconds
    }

    func noteFailedWrite(_ error: SystemError, mayBeStored: Bool, at milliseconds: Int) {
        if storageFailure == nil { Log.error("changes are being refused: \(error)") }
        storageFailure = error
        if mayBeStored { mayHaveStoredFailedBatch = true }
        writingSinceMilliseconds = nil
        lastWriteMilliseconds = milliseconds
        failedSyncCount += 1
    }

    func noteCopied(leaving counts: ShopCounts) {
        synced = counts
        forgetStorageFailure()
    }

    func forgetStorageFailure() {
        storageFailure = nil
        mayHaveStoredFailedBatch = false
        if unreadable?.isDamage == false { unreadable = nil }
    }

    /// Damage stays in the status until a restart, and any other failure until a write succeeds.
    func note(unreadable error: JournalError) {
        guard unreadable?.isDamage != true else { return }
        let isDamage = if case .system = error { false } else { true }
        let description = error.description + (isDamage ? "; \(disk.adviceOnDamage)" : "")
        if unreadable == nil || isDamage { Log.error(description) }
        unreadable = (description, isDamage)
    }

    /// The counters, with a health that says only whether changes are being stored.
    func status(at now: Moment) -> DaemonStatus {
        var status = DaemonStatus()
        let waitedMilliseconds = writingSinceMilliseconds.map { now.elapsedMilliseconds - $0 } ?? 0
        if let storageFailure {
            status.health = "failing"
            status.problems = [storageFailure.description]
        } else if waitedMilliseconds >= Self.stallMilliseconds {
            status.health = "stalled"
            status.problems = ["the disk has not answered for \(waitedMilliseconds / 1000) s"]
        }
        if let unreadable { status.problems.append(unreadable.description) }
        status.uptimeSeconds = (now.elapsedMilliseconds - startMilliseconds) / 1000
        status.requests = requests
        status.refusals = refusals
        status.droppedReplies = droppedReplies
        for kind in OrderStatus.allCases { status.orders[kind] = synced.byStatus[kind] }
        status.heldOrders = Array(synced.held.sorted().prefix(100))
        status.heldOrderCount = synced.held.count
        status.leases = synced.leases
        status.syncs = syncCount
        status.failedSyncs = failedSyncCount
        status.syncMicrosecondsTotal = syncMicrosecondsTotal
        let sorted = latestSyncMicroseconds.isEmpty ? [0] : latestSyncMicroseconds.sorted()
        status.syncMicrosecondsMedian = sorted[sorted.count / 2]
        status.syncMicrosecondsP99 = sorted[sorted.count * 99 / 100]
        return status
    }
}
