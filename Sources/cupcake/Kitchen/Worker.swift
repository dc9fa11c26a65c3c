import CupcakeClient

/// Takes orders from the kitchen's queue and runs a command on each, until its task is cancelled.
struct Worker {
    private static let longestPauseSeconds = 60

    let session: Session
    let command: Executable
    let leaseSeconds: Int
    /// With 0 it stops at an empty queue.
    let waitSeconds: Int

    func run() async throws {
        var pauseSeconds = 1
        while !Task.isCancelled {
            let claim = Call.claim(leaseSeconds: leaseSeconds, waitSeconds: waitSeconds)
            let reply: Reply<Job?>
            do { reply = try await persistently { try await session.reply(to: claim) } } catch {
                if Task.isCancelled { return }
                throw error
            }
            guard let job = try reply.value, let order = reply.json(of: "order") else {
                if waitSeconds == 0 { return }
                continue
            }
            if try await handle(job, json: order) {
                pauseSeconds = 1
            } else {
                // A printer that is out of paper would otherwise use up every order's five tries in a moment.
                try? await Task.sleep(for: .seconds(pauseSeconds))
                pauseSeconds = min(2 * pauseSeconds, Self.longestPauseSeconds)
            }
        }
    }

    /// False if the command failed.
    private func handle(_ job: Job, json: String) async throws -> Bool {
        let process: ChildProcess
        do { process = try command.start(input: Array("\(json)\n".utf8)) } catch {
            try await settle(.release(job.order.id, lease: job.lease), job)
            throw error
        }
        // A task of its own, so that the lease outlasts a signal for as long as the command does.
        let keeper = Task { await keep(job, orStop: process) }
        let trouble = await process.trouble()
        keeper.cancel()
        guard await keeper.value else { return true }
        if let trouble { Screen.error.warn("\(command.name) \(trouble) on order \(job.order.number)") }
        try await settle((trouble == nil ? Call.finish : Call.release)(job.order.id, job.lease), job)
        return trouble == nil
    }

    /// Extends the lease until cancelled. False if the order was taken away first.
    private func keep(_ job: Job, orStop process: ChildProcess) async -> Bool {
        let interval = min(Duration.seconds(job.leaseSeconds) / 3, .seconds(5))
        while (try? await Task.sleep(for: interval)) != nil {
            let reply = try? await session.client.reply(to: .extend(job.order.id, lease: job.lease))
            guard let refusal = reply?.refusal, !refusal.isRetryable else { continue }
            Screen.error.warn("stopping \(command.name): \(refusal)")
            process.terminate()
            return false
        }
        return true
    }

    private func settle(_ call: Call<Order>, _ job: Job) async throws {
        do {
            // A signal must not cut an attempt short, or work that is done would be done again.
            let reply = try await persistently { try await Task { try await session.reply(to: call) }.value }
            // Standard output is the command's.
            Screen.error.say([try reply.value.statusLine])
            try session.show(json: reply.json, or: [])
        } catch let failure as Failure where failure.refusal?.code == .conflict {
            Screen.error.warn("\(failure.message)")
        }
    }

    /// Repeats an attempt while the daemon is away or cannot work, until the task is cancelled.
    private func persistently<Value>(_ attempt: () async throws -> Value) async throws -> Value {
        var lastComplaint: String?
        while true {
            do { return try await attempt() } catch {
                let failure = Failure(error)
                let mayPass = failure.status == .unknownOutcome || failure.refusal?.isRetryable == true
                guard mayPass, !Task.isCancelled else { throw error }
                if failure.message != lastComplaint { Screen.error.warn("still trying: \(failure.message)") }
                lastComplaint = failure.message
                try? await Task.sleep(for: .milliseconds(500))
            }
        }
    }
}
