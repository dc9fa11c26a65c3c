import Journal

/// Checks the segments that the start skipped because a checkpoint covered them, one at a time while the daemon serves.
final class SegmentChecker {
    private let disk: any Disk
    private let queue: FairQueue
    private let health: StorageHealth
    /// The newest is last, and is checked first.
    private(set) var unchecked: [Int]

    init(store: Store, queue: FairQueue) {
        disk = store.disk
        self.queue = queue
        health = store.health
        unchecked = store.journal.summary.withLock { $0.unreadSegments }
        checkNext()
    }

    private func checkNext() {
        guard let number = unchecked.last else { return }
        queue.run(for: nil) { [disk] () -> JournalError? in
            do throws(JournalError) {
                return try Segment(number: number, on: disk).damage.first.map { .damaged($0.description) }
            } catch { return error }
        } then: { [self] failure in
            if let failure { health.note(unreadable: failure) }
            unchecked.removeLast()
            checkNext()
        }
    }
}
