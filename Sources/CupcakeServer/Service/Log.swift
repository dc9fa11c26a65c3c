import Posix

/// One line an event, on standard error. Nothing that a caller wrote belongs here.
package enum Log {
    /// systemd takes a line's priority from a `<N>` in front of it.
    private static let showsPriority = environment("JOURNAL_STREAM") != nil

    /// A simulation's thousands of failures are not news.
    @TaskLocal static var isMuted = false

    package static func info(_ message: String) { write(message, priority: 6, label: "") }

    package static func warning(_ message: String) { write(message, priority: 4, label: "warning: ") }

    package static func error(_ message: String) { write(message, priority: 3, label: "error: ") }

    private static func write(_ message: String, priority: Int, label: String) {
        guard !isMuted else { return }
        Console.error.say((showsPriority ? "<\(priority)>" : "cupcaked: \(label)") + printable(message))
    }
}
