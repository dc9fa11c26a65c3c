import CupcakeCore

/// The counters that `status` shows. Nothing that the daemon decides depends on them.
final class Metrics {
    private static let syncsRemembered = 1000

    var requests = 0
    var refusals: [Refusal.Code: Int] = [:]
    var droppedReplies = 0
    var failedSyncs = 0

    private let startMilliseconds: Int
    private var syncs = 0
    private var syncMicrosecondsTotal = 0
    private var latestSyncMicroseconds: [Int] = []

    init(at now: Moment) { startMilliseconds = now.elapsedMilliseconds }

    func noteSync(microseconds: Int) {
        if latestSyncMicroseconds.count < Self.syncsRemembered { latestSyncMicroseconds.append(0) }
        latestSyncMicroseconds[syncs % Self.syncsRemembered] = microseconds
        syncs += 1
        syncMicrosecondsTotal += microseconds
    }

    func complete(_ status: inout DaemonStatus, at now: Moment) {
        status.uptimeSeconds = (now.elapsedMilliseconds - startMilliseconds) / 1000
        status.requests = requests
        status.refusals = refusals
        status.droppedReplies = droppedReplies
        status.syncs = syncs
        status.failedSyncs = failedSyncs
        status.syncMicrosecondsTotal = syncMicrosecondsTotal
        let sorted = latestSyncMicroseconds.isEmpty ? [0] : latestSyncMicroseconds.sorted()
        status.syncMicrosecondsMedian = sorted[sorted.count / 2]
        status.syncMicrosecondsP99 = sorted[sorted.count * 99 / 100]
    }
}
