import Arguments
import CupcakeClient
import Posix

/// Where a worker gets its work: the kitchen's orders, or a consumer's events.
protocol WorkQueue: Sendable {
    associatedtype Work

    /// Waits up to this long for work, and returns nil if there is none.
    func next(waitSeconds: Int) async throws -> Work?

    /// Runs the worker's command on it, and tells the daemon the outcome. Returns false if the worker should pause.
    func handle(_ work: Work) async throws -> Bool
}

extension Operand {
    /// The command that a worker runs.
    static let command = Operand("COMMAND", help: "The command and its arguments, after --", count: .oneOrMore)
}

/// Runs a command on each piece of work from a queue, until a signal stops it.
struct Worker {
    private static let longestPauseSeconds = 60
    private static let waitSeconds = 20

    let session: Session
    let command: Executable
    private let stopsWhenEmpty: Bool

    /// The session's operands are the command.
    init(_ session: Session, stopsWhenEmpty: Bool) throws(UsageError) {
        self.session = session
        command = try Executable(session.given.operands)
        self.stopsWhenEmpty = stopsWhenEmpty
    }

    func work(through queue: some WorkQueue) async throws {
        // Fail at once if there is no daemon now. Later the worker waits for one that has gone away.
        _ = try await session.fetch(.hello)
        try await interruptible { try await workUntilCancelled(through: queue) }
    }

    private func workUntilCancelled<Queue: WorkQueue>(through queue: Queue) async throws {
        var pauseSeconds = 1
        while !Task.isCancelled {
            try checkIsOpen(.output)
            let work: Queue.Work?
            do { work = try await queue.next(waitSeconds: stopsWhenEmpty ? 0 : Self.waitSeconds) } catch {
                if Task.isCancelled { return }
                throw error
            }
            guard let work else {
                if stopsWhenEmpty { return }
                continue
            }
            if try await queue.handle(work) {
                pauseSeconds = 1
            } else {
                try checkIsOpen(.output)
                try checkIsOpen(.error)
                // A printer that is out of paper would otherwise use up every order's five tries in a moment.
                try? await Task.sleep(for: .seconds(pauseSeconds))
                pauseSeconds = min(2 * pauseSeconds, Self.longestPauseSeconds)
            }
        }
    }

    /// Starts the command with a line of JSON on its standard input.
    func start(on json: String) throws -> ChildProcess {
        // The reader may have left while the worker was waiting for work.
        try checkIsOpen(.output)
        return try command.start(input: Array("\(json)\n".utf8))
    }

    /// Makes a call, and repeats it while the daemon is away or cannot work.
    func ask<Value>(_ call: Call<Value>) async throws -> Reply<Value> {
        try await retrying { try await session.reply(to: call) }
    }

    /// Like `ask`, but a signal does not cancel the request, which would have the work done again.
    func report<Value>(_ call: Call<Value>) async throws -> Reply<Value> {
        try await retrying { try await Task { try await session.reply(to: call) }.value }
    }

    /// Stops the worker if nobody reads this output, which the command shares. The command could only fail.
    private func checkIsOpen(_ console: Console) throws(CommandError) {
        guard console.isClosed else { return }
        throw CommandError(.refused, "standard \(console) is closed, so the worker takes no more work")
    }

    /// Repeats an attempt that fails for a temporary reason, until the task is cancelled.
    private func retrying<Value>(_ attempt: () async throws -> Value) async throws -> Value {
        var lastMessage: String?
        while true {
            do { return try await attempt() } catch {
                let failure = CommandError(error)
                let isTemporary = failure.status == .unknownOutcome || failure.refusal?.isRetryable == true
                guard isTemporary, !Task.isCancelled else { throw error }
                if failure.message != lastMessage { Screen.error.warn("still trying: \(failure.message)") }
                lastMessage = failure.message
                try? await Task.sleep(for: .milliseconds(500))
            }
        }
    }
}
