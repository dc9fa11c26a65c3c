import CupcakeCore
import Posix

/// Finishes the erasures that the log holds, many in one job, and tries again those that fail.
final class Eraser {
    private static let mostOrdersInJob = 5000
    private static let retryMilliseconds = 5000

    private let store: Store
    private let queue: FairQueue
    /// By order number, the requests that wait to hear whether the details are gone.
    private var waiters: [Int: [(Bool) -> Void]] = [:]
    /// Why each order's last try failed.
    private var failures: [Int: String] = [:]
    private var isWorking = false
    private var lastRetryMilliseconds = 0

    init(store: Store, queue: FairQueue) {
        self.store = store
        self.queue = queue
    }

    var problem: String? {
        guard let first = failures.min(by: { $0.key < $1.key }) else { return nil }
        let others = failures.count > 1 ? " and \(failures.count - 1) more are" : " is"
        return "order \(first.key)\(others) not erased from the disk yet, which is being tried again: \(first.value)"
    }

    /// Erases an order whose erasure is synced, and reports whether its details are gone. Each request looks afresh.
    func whenDone(with number: Int, then report: @escaping (Bool) -> Void) {
        store.index.unfinishedErasures.insert(number)
        waiters[number, default: []].append(report)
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

    private func erase(_ wanted: Set<Int>) {
        let numbers = wanted.sorted().prefix(Self.mostOrdersInJob)
        guard !numbers.isEmpty else { return }
        isWorking = true
        queue.run(for: nil) { [job = ErasureJob(of: numbers, in: store)] in
            job.run()
        } then: { [self] reasons in
            isWorking = false
            let hadProblem = problem != nil
            for number in numbers {
                failures[number] = reasons[number]
                if reasons[number] == nil { store.index.unfinishedErasures.remove(number) }
                for report in waiters.removeValue(forKey: number) ?? [] { report(reasons[number] == nil) }
            }
            if !hadProblem, let problem { Log.error(problem) }
            if hadProblem, problem == nil { Log.info("every erasure is finished") }
        }
    }
}
