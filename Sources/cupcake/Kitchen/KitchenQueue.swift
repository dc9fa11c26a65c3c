import CupcakeClient
import Posix

/// The orders that are due, as work for a worker. It holds each under a lease while the command runs.
struct KitchenQueue: WorkQueue {
    typealias Work = (job: Job, json: String)

    let worker: Worker
    let leaseSeconds: Int

    func next(waitSeconds: Int) async throws -> Work? {
        let reply = try await worker.ask(.claim(leaseSeconds: leaseSeconds, waitSeconds: waitSeconds))
        guard let job = try reply.value, let json = reply.json(of: "order") else { return nil }
        return (job, json)
    }

    func handle(_ work: Work) async throws -> Bool {
        let job = work.job
        let process: ChildProcess
        do { process = try worker.start(on: work.json) } catch {
            try await report(.release(job.order.id, lease: job.lease))
            throw error
        }
        // A signal cancels the worker's task but not this one, so the lease is extended until the command ends.
        let extender = Task { await extendLease(of: job, orStop: process) }
        let failure = await process.wait().failure
        extender.cancel()
        guard await extender.value else { return true }
        if let failure { Screen.error.warn("\(worker.command.name) \(failure) on order \(job.order.number)") }
        let id = job.order.id
        try await report(failure == nil ? .finish(id, lease: job.lease) : .release(id, lease: job.lease))
        return failure == nil
    }

    /// Extends the lease until the task is cancelled. If the order is taken away, it stops the command and returns
    /// false.
    private func extendLease(of job: Job, orStop process: ChildProcess) async -> Bool {
        let interval = min(Duration.seconds(job.leaseSeconds) / 3, .seconds(5))
        while (try? await Task.sleep(for: interval)) != nil {
            let reply = try? await worker.session.client.reply(to: .extend(job.order.id, lease: job.lease))
            guard let refusal = reply?.refusal, !refusal.isRetryable else { continue }
            Screen.error.warn("stopping \(worker.command.name): \(refusal)")
            process.terminate()
            return false
        }
        return true
    }

    /// Finishes or releases an order, and prints its new status.
    private func report(_ call: Call<Order>) async throws {
        do {
            let reply = try await worker.report(call)
            // The status goes to standard error, because the command writes to standard output.
            Screen.error.say([try reply.value.statusLine])
            try worker.session.show(json: reply.json, or: [])
        } catch let failure as CommandError where failure.refusal?.code == .conflict {
            Screen.error.warn("\(failure.message)")
        }
    }
}
