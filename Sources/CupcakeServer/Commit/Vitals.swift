import CupcakeCore
import Journal
import Posix

/// What the commit loop knows of its own health.
struct Vitals {
    /// The shop's counts at one moment. `status` shows those of the last synced batch.
    struct Figures {
        let lastNumber: Int
        let counts: StatusCounts
        let held: Set<Int>
        let leases: Int

        init(of shop: Shop) {
            (lastNumber, counts, held) = (shop.orders.lastNumber, shop.orders.counts, shop.orders.held)
            leases = shop.kitchen.leaseCount
        }
    }

    private static let stallMilliseconds = 2000
    private static let syncsRemembered = 1000

    var figures: Figures
    var requests = 0
    var refusals: [Refusal.Code: Int] = [:]
    var droppedReplies = 0
    var diskBusySince: Int?
    private(set) var lastWriteMilliseconds: Int
    private(set) var storageFailure: SystemError?
    private var unreadable: (description: String, isDamage: Bool)?
    private let startMilliseconds: Int
    private var syncs = (count: 0, failed: 0, microseconds: 0)
    private var latestSyncs: [Int] = []

    init(shop: Shop, at now: Moment) {
        figures = Figures(of: shop)
        (startMilliseconds, lastWriteMilliseconds) = (now.elapsedMilliseconds, now.elapsedMilliseconds)
    }

    /// Takes a write's failure, or how many microseconds it took.
    mutating func note(_ write: Result<Int, SystemError>, at now: Moment) {
        lastWriteMilliseconds = now.elapsedMilliseconds
        switch write {
        case .failure(let error):
            if storageFailure == nil { Log.error("changes are being refused: \(error)") }
            storageFailure = error
            syncs.failed += 1
        case .success(let microseconds):
            if storageFailure != nil { Log.info("storage works again") }
            storageFailure = nil
            if unreadable?.isDamage == false { unreadable = nil }
            if latestSyncs.count < Self.syncsRemembered { latestSyncs.append(0) }
            latestSyncs[syncs.count % Self.syncsRemembered] = microseconds
            syncs.count += 1
            syncs.microseconds += microseconds
        }
    }

    /// Damage stays on show until a restart, and any other failure until a write succeeds.
    mutating func note(unreadable error: JournalError) {
        guard unreadable?.isDamage != true else { return }
        let isDamage = if case .system = error { false } else { true }
        let description = error.description + (isDamage ? "; stop the daemon and run `cupcaked repair`" : "")
        if unreadable == nil || isDamage { Log.error(description) }
        unreadable = (description, isDamage)
    }

    /// `problems` are the lesser ones that others have found.
    func status(at now: Moment, problems: [String]) -> DaemonStatus {
        var status = DaemonStatus()
        let held = figures.held.count
        status.problems = problems + (unreadable.map { [$0.description] } ?? [])
        if held > 0 {
            status.problems.append(
                "\(held) held after coming back from the kitchen; set each to accepted, or cancel it")
        }
        if !status.problems.isEmpty { status.health = "degraded" }
        if let storageFailure {
            status.health = "failing"
            status.problems.insert(storageFailure.description, at: 0)
        } else if let since = diskBusySince, now.elapsedMilliseconds - since >= Self.stallMilliseconds {
            status.health = "stalled"
            status.problems.insert("the disk has not answered for \((now.elapsedMilliseconds - since) / 1000) s", at: 0)
        }
        status.uptimeSeconds = (now.elapsedMilliseconds - startMilliseconds) / 1000
        (status.requests, status.refusals, status.droppedReplies) = (requests, refusals, droppedReplies)
        for kind in OrderStatus.allCases { status.orders[kind] = figures.counts[kind] }
        (status.heldOrders, status.heldOrderCount) = (Array(figures.held.sorted().prefix(100)), held)
        status.leases = figures.leases
        (status.syncs, status.failedSyncs, status.syncMicrosecondsTotal) = syncs
        let sorted = latestSyncs.isEmpty ? [0] : latestSyncs.sorted()
        status.syncMicrosecondsMedian = sorted[sorted.count / 2]
        status.syncMicrosecondsP99 = sorted[sorted.count * 99 / 100]
        return status
    }
}
