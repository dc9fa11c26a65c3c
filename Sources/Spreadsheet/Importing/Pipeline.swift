import CupcakeClient
import Dispatch

extension CupcakeClient {
    /// Many orders share one sync. With more at once the daemon could answer `busy`, and retries would reorder them.
    static let callsAtOnce = 500

    /// Sends the calls in the order given, some hundreds at a time. A nil call gets a nil reply.
    ///
    /// A refusal that leaves the outcome unknown is thrown.
    func replies<Value>(to calls: [Call<Value>?]) async throws -> [Reply<Value>?] {
        let executor = InOrderExecutor()
        var replies: [Reply<Value>?] = []
        while replies.count < calls.count {
            let tasks = calls[replies.count...].prefix(Self.callsAtOnce).map { call in
                call.map { call in Task(executorPreference: executor) { try await self.reply(to: call) } }
            }
            for task in tasks {
                let reply = try await task?.value
                if let refusal = reply?.refusal, refusal.isRetryable { throw refusal }
                replies.append(reply)
            }
        }
        return replies
    }
}

extension Range<Int> {
    /// The range in pieces that are sent together, so that only one piece's replies are held at a time.
    var pieces: [Range<Int>] {
        stride(from: lowerBound, to: upperBound, by: CupcakeClient.callsAtOnce).map {
            $0..<Swift.min($0 + CupcakeClient.callsAtOnce, upperBound)
        }
    }
}

/// Runs one task at a time, in order. A task queues its request before it first suspends, so the requests keep that
/// order.
private final class InOrderExecutor: TaskExecutor {
    private let queue = DispatchQueue(label: "pipeline")

    func enqueue(_ job: UnownedJob) {
        queue.async { job.runSynchronously(on: self.asUnownedTaskExecutor()) }
    }
}
