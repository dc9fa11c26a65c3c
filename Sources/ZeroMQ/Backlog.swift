import Synchronization

/// Counts the bytes that libzmq still holds for a peer, since libzmq's own limits count only messages.
package final class Backlog: Sendable {
    /// One frame, kept and counted until libzmq releases it, which may happen on any thread.
    final class Entry {
        private let frame: Frame
        private let backlog: Backlog

        init(_ frame: Frame, in backlog: Backlog) {
            self.frame = frame
            self.backlog = backlog
            backlog.total.add(frame.count, ordering: .relaxed)
        }

        deinit { backlog.total.subtract(frame.count, ordering: .relaxed) }
    }

    private let total = Atomic(0)

    package init() {}

    package var bytes: Int { total.load(ordering: .relaxed) }
}
