/// How far one consumer has got: its cursor, and the events that it has put aside.
package struct ConsumerPlace: Sendable {
    /// Every change copies the table for its undo, so the table holds references rather than the large values.
    private final class Row: Sendable {
        let value: StuckEvent

        init(_ value: StuckEvent) { self.value = value }
    }

    /// The consumer has acknowledged or put aside every event up to this one.
    package private(set) var cursor = 0
    private var rows: [Int: Row] = [:]

    /// Oldest event first.
    package var stuck: [StuckEvent] { rows.sorted { $0.key < $1.key }.map(\.value.value) }

    /// How many events are to be tried again, and how many are given up but not dropped.
    package var counts: (stuck: Int, givenUp: Int) {
        var counts = (stuck: 0, givenUp: 0)
        for row in rows.values where !row.value.isDropped {
            if row.value.isGivenUp { counts.givenUp += 1 } else { counts.stuck += 1 }
        }
        return counts
    }

    /// Whether one more event can be put aside and passed.
    var hasRoom: Bool { rows.count - (blocker == nil ? 0 : 1) < Consumer.mostStuck }

    package subscript(stuckAt cursor: Int) -> StuckEvent? { rows[cursor]?.value }

    /// The event that was put aside in order. It is the one after the cursor, and later events wait for it.
    package var blocker: StuckEvent? { self[stuckAt: cursor + 1] }

    /// The stuck event whose time came first, if any has come.
    package func dueEvent(at now: Timestamp) -> ShopEvent? {
        let due = rows.values.compactMap { row -> (order: (Timestamp, Int), row: Row)? in
            guard let retryAt = row.value.retryAt else { return nil }
            // No pause is that long, so the clock has been put back.
            let isTooFar = retryAt.secondsSince1970 > now.secondsSince1970 + 2 * Setback.longestRetrySeconds
            return retryAt <= now || isTooFar ? ((retryAt, row.value.event.cursor), row) : nil
        }
        guard let first = due.min(by: { $0.order < $1.order })?.row.value else { return nil }
        var event = first.event
        event.isRetry = !first.isInOrder
        return event
    }

    mutating func acknowledge(through newCursor: Int) {
        guard newCursor > cursor else { return }
        rows[cursor + 1] = nil
        cursor = newCursor
    }

    mutating func putAside(_ stuck: StuckEvent) {
        acknowledge(through: stuck.isInOrder ? stuck.event.cursor - 1 : stuck.event.cursor)
        rows[stuck.event.cursor] = Row(stuck)
    }

    mutating func settle(_ cursor: Int) { rows[cursor] = nil }

    /// What a request to send this event again is about. With no cursor, that is all but the dropped ones.
    func retriable(_ cursor: Int?) -> [StuckEvent] {
        stuck.filter { cursor == nil ? !$0.isDropped : $0.event.cursor == cursor }
    }

    mutating func retry(_ cursor: Int?, at now: Timestamp) {
        for var stuck in retriable(cursor) {
            if stuck.isGivenUp { stuck.since = now }
            stuck.retryAt = now
            stuck.isDropped = false
            rows[stuck.event.cursor] = Row(stuck)
        }
    }
}
