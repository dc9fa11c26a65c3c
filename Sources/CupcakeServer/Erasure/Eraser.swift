import CupcakeCore
import Posix

/// Finishes the erasures that the log holds, many in one job, and tries again those that fail.
final class Eraser {
    private static let mostInJob = 5000
    private static let retryMilliseconds = 5000

    private let store: Store
    private let queue: FairQueue
    private let checkpointer: Checkpointer
    /// The requests that wait to hear whether the details are gone.
    private var waiters: [Erasure: [(Bool) -> Void]] = [:]
    /// Why each erasure's last try failed.
    private var failures: [Erasure: String] = [:]
    private var isWorking = false
    private var lastRetryMilliseconds = 0

    init(store: Store, queue: FairQueue, checkpointer: Checkpointer) {
        self.checkpointer = checkpointer
        self.store = store
        self.queue = queue
    }

    var problem: String? {
        guard let first = failures.min(by: { Erasure.isBefore($0.key, $1.key) }) else { return nil }
        let others = failures.count > 1 ? " and \(failures.count - 1) more are" : " is"
        return "\(first.key)\(others) not erased from the disk yet, which is being tried again: \(first.value)"
    }

    /// Carries out an erasure that is synced, and reports whether the details are gone. Each request looks afresh.
    func whenDone(with erasure: Erasure, then report: @escaping (Bool) -> Void) {
        store.index.unfinishedErasures.insert(erasure)
        waiters[erasure, default: []].append(report)
    }

    /// Starts the erasures that are new, or that a request waits for. Failed ones get a job of their own in `retryIfDue`,
    /// so that they cannot make a new erasure fail.
    func flush() {
        guard !isWorking, store.index.unfinishedErasures.count > failures.count || !waiters.isEmpty else { return }
        erase(store.index.unfinishedErasures.filter { failures[$0] == nil || waiters[$0] != nil })
    }

    func retryIfDue(at now: Moment) {
        guard !isWorking, now.elapsedMilliseconds - lastRetryMilliseconds >= Self.retryMilliseconds else { return }
        lastRetryMilliseconds = now.elapsedMilliseconds
        erase(Set(failures.keys))
    }

    private func erase(_ wanted: Set<Erasure>) {
        let erasures = wanted.sorted(by: Erasure.isBefore).prefix(Self.mostInJob)
        guard !erasures.isEmpty else { return }
        isWorking = true
        let lists = erasures.compactMap(\.list)
        let jobs = (
            orders: ErasureJob(of: erasures.compactMap(\.orderNumber), in: store),
            lists: ListErasureJob(of: lists, in: store)
        )
        queue.run(for: nil) {
            (jobs.orders.run(), jobs.lists.run())
        } then: { [self] orderFailures, listFailure in
            isWorking = false
            if !lists.isEmpty { checkpointer.saveAgain() }
            let hadProblem = problem != nil
            for erasure in erasures {
                let reason = if let number = erasure.orderNumber { orderFailures[number] } else { listFailure }
                failures[erasure] = reason
                if reason == nil { store.index.unfinishedErasures.remove(erasure) }
                for report in waiters.removeValue(forKey: erasure) ?? [] { report(reason == nil) }
            }
            if !hadProblem, let problem { Log.error(problem) }
            if hadProblem, problem == nil { Log.info("every erasure is finished") }
        }
    }
}
