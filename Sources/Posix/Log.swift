/// Every program's log: one line for each event, on standard error. Nothing that a caller wrote belongs here.
package enum Log {
    /// systemd takes a line's priority from a `<N>` in front of it. A child of a service inherits the variable, so it
    /// counts only if it names standard error.
    private static let showsPriority =
        environment("JOURNAL_STREAM").map { $0 == FileStatus(of: .error)?.identity.text } ?? false
    private static let queue = Locked<LogQueue?>(nil)

    /// Tests that fail thousands of writes on purpose set this.
    @TaskLocal package static var isMuted = false

    package static func info(_ message: String) { write(message, priority: 6, label: "") }

    package static func warning(_ message: String) { write(message, priority: 4, label: "warning: ") }

    package static func error(_ message: String) { write(message, priority: 3, label: "error: ") }

    /// From now on, a terminal or a pipe that takes no more cannot hold up the thread that logs.
    package static func stopWaitingForReader() throws(SystemError) {
        guard FileStatus(of: .error)?.kind != .regular else { return }
        let started = try LogQueue {
            Console.error.say(
                line("\($0) lines were dropped, because the log was not being read", priority: 4, label: "warning: "))
        }
        queue.withLock { $0 = started }
    }

    /// Gives the lines that are still queued a moment to be written. Call it before the process ends.
    package static func flush() { queue.withLock { $0 }?.waitUntilEmpty(forMilliseconds: 1000) }

    private static func write(_ message: String, priority: Int, label: String) {
        guard !isMuted else { return }
        let line = line(message, priority: priority, label: label)
        if let queue = queue.withLock({ $0 }) { queue.add(line) } else { Console.error.say(line) }
    }

    private static func line(_ message: String, priority: Int, label: String) -> String {
        (showsPriority ? "<\(priority)>" : "\(ThisProcess.name): \(label)") + printable(message)
    }
}

/// Lines on their way to standard error, and the thread that writes them.
private final class LogQueue: Sendable {
    private struct State {
        var lines: ArraySlice<String> = []
        var droppedCount = 0
    }

    private static let mostLines = 1000

    private let state = Locked(State())
    private let hasLines: EventFD

    init(reportDropped: @escaping @Sendable (Int) -> Void) throws(SystemError) {
        hasLines = try EventFD()
        try startThread { [state, hasLines] in
            while true {
                hasLines.wait()
                // A line stays in the queue until it is written, so that `waitUntilEmpty` waits for it.
                while let line = state.withLock({ $0.lines.first }) {
                    Console.error.say(line)
                    state.withLock { _ = $0.lines.popFirst() }
                }
                let droppedCount = state.withLock { exchange(&$0.droppedCount, with: 0) }
                if droppedCount > 0 { reportDropped(droppedCount) }
            }
        }
    }

    func add(_ line: String) {
        state.withLock { if $0.lines.count < Self.mostLines { $0.lines.append(line) } else { $0.droppedCount += 1 } }
        hasLines.signal()
    }

    func waitUntilEmpty(forMilliseconds limit: Int) {
        for _ in 0..<limit where !state.withLock({ $0.lines.isEmpty }) { ThisProcess.sleep(milliseconds: 1) }
    }
}
