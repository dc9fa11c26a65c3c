/// Gives a worker one job at a time, in rotation, so that a requester with many jobs cannot hold up the others.
final class FairQueue {
    private let worker: any Worker
    private var jobs = Rotation<() -> Void>()
    private var isWorking = false

    init(_ worker: any Worker) { self.worker = worker }

    /// The daemon's own jobs have no requester.
    func run<Value: Sendable>(
        for requester: Requester?, _ work: @escaping @Sendable () -> Value, then: @escaping (Value) -> Void
    ) {
        let start = { [unowned self] in
            worker.run(work) { [self] value in
                isWorking = false
                then(value)
                startNext()
            }
        }
        jobs.append(start, for: requester)
        startNext()
    }

    private func startNext() {
        guard !isWorking, let start = jobs.next() else { return }
        isWorking = true
        start()
    }
}
