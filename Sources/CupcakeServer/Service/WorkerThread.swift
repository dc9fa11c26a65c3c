import Posix

/// A worker with a thread of its own.
final class WorkerThread: Worker {
    /// Readable when `collect` has something to do.
    let hasResults: EventFD
    private let hasJobs: EventFD
    private let jobs = Locked<[@Sendable () -> any Sendable]>([])
    private let results = Locked<[any Sendable]>([])
    private var continuations: [(any Sendable) -> Void] = []

    init(lowPriority: Bool = false) throws(SystemError) {
        hasJobs = try EventFD()
        hasResults = try EventFD()
        try startThread { [jobs, results, hasJobs, hasResults] in
            if lowPriority { ThisProcess.lowerThreadPriority() }
            while true {
                hasJobs.wait()
                for job in jobs.withLock({ exchange(&$0, with: []) }) {
                    let result = job()
                    results.withLock { $0.append(result) }
                    hasResults.signal()
                }
            }
        }
    }

    func run<Value: Sendable>(_ work: @escaping @Sendable () -> Value, then: @escaping (Value) -> Void) {
        continuations.append { if let value = $0 as? Value { then(value) } }
        jobs.withLock { $0.append(work) }
        hasJobs.signal()
    }

    /// Passes the finished jobs' results on.
    func collect() {
        hasResults.wait()
        for result in results.withLock({ exchange(&$0, with: []) }) { continuations.removeFirst()(result) }
    }
}
