/// The named readers of the event queue.
///
/// There are few, so an earlier copy is the undo.
package struct Consumers: Sendable {
    package static let most = 100
    private static let usualGiveUpSeconds = 3 * 86400
    /// For this long after a restore, a new consumer is taken for one that the backup was too old to hold.
    private static let secondsToReturnAfterRestore = 7 * 86400

    package private(set) var places: [String: ConsumerPlace] = [:]
    private var lastRestore: (cursor: Int, time: Timestamp)?

    package func place(of name: String) throws(Refusal) -> ConsumerPlace {
        guard let place = places[name] else {
            throw Refusal(.notFound, "there is no consumer \"\(name)\"; its first events.read creates it")
        }
        return place
    }

    // Each decision gives its events, or none if there is nothing to change, or throws a refusal.

    package func create(_ name: String, at start: Consumer.Start, lastCursor: Int, now: Timestamp) throws(Refusal)
        -> ConsumerEvent?
    {
        guard places[name] == nil else { return nil }
        guard places.count < Self.most else {
            throw Refusal(limitOn: "consumer", "the shop keeps at most \(Self.most) consumers; forget one first")
        }
        guard start == .now else { return .acknowledged(consumer: name, through: 0) }
        if let lastRestore, now.secondsSince1970 < lastRestore.time.secondsSince1970 + Self.secondsToReturnAfterRestore
        {
            return .acknowledged(consumer: name, through: lastRestore.cursor)
        }
        return .acknowledged(consumer: name, through: lastCursor)
    }

    /// A cursor never moves back. An event that the consumer has put aside and passed stays, unless it is `settling` it.
    package func acknowledge(_ name: String, through cursor: Int, settling: Bool) throws(Refusal) -> ConsumerEvent? {
        let place = try place(of: name)
        if cursor > place.cursor { return .acknowledged(consumer: name, through: cursor) }
        return settling && place[stuckAt: cursor] != nil ? .settled(consumer: name, cursor: cursor) : nil
    }

    package func putAside(_ event: ShopEvent, for name: String, after setback: Setback, at now: Timestamp)
        throws(Refusal) -> [ConsumerEvent]
    {
        let place = try place(of: name)
        let before = place[stuckAt: event.cursor]
        let isPassed = event.cursor <= place.cursor
        // It has been acknowledged, so this request is a late copy of an earlier one.
        if isPassed, before == nil { return [] }

        var stuck = before ?? StuckEvent(event, consumer: name, since: now)
        stuck.reason = setback.reason
        stuck.isInOrder = setback.isInOrder && !isPassed
        stuck.isDropped = setback.isDropped
        stuck.retryAt = Self.retryTime(of: stuck, after: setback, at: now)
        guard stuck != before else { return [] }

        if isPassed || stuck.isInOrder || place.hasRoom { return [.putAside(stuck)] }
        if let oldest = place.stuck.first(where: \.isDropped) {
            return [.settled(consumer: name, cursor: oldest.event.cursor), .putAside(stuck)]
        }
        if stuck.isDropped { return [.acknowledged(consumer: name, through: event.cursor)] }
        throw Refusal(
            limitOn: "event", "a consumer can put at most \(Consumer.mostStuck) events aside; keep this one in order")
    }

    /// Nil if the event is to be given up. Each pause is as long as the event has been stuck, so the pauses double.
    private static func retryTime(of stuck: StuckEvent, after setback: Setback, at now: Timestamp) -> Timestamp? {
        let stuckSeconds = max(now.secondsSince1970 - stuck.since.secondsSince1970, 0)
        let giveUpSeconds = setback.giveUpSeconds ?? (stuck.isInOrder ? .max : usualGiveUpSeconds)
        guard !setback.isDropped, stuckSeconds < giveUpSeconds else { return nil }
        // Each attempt writes a record, so the many events that can be stuck for days are tried less often.
        let longestPause = stuck.isInOrder || stuckSeconds < 3600 ? 300 : 1800
        // A part of the present second has gone already, so each pause gets one more.
        let pause = min(max(stuckSeconds, setback.retrySeconds) + 1, max(longestPause, setback.retrySeconds + 1))
        return Timestamp(secondsSince1970: now.secondsSince1970 + pause)
    }

    package func retry(_ cursor: Int?, for name: String, at now: Timestamp) throws(Refusal) -> ConsumerEvent? {
        try place(of: name).retriable(cursor).isEmpty ? nil : .retried(consumer: name, cursor: cursor, at: now)
    }

    package func forget(_ name: String) -> ConsumerEvent? { places[name] == nil ? nil : .forgotten(consumer: name) }

    /// Takes a list out of the stuck events, which stay stuck.
    mutating func erase(_ list: ListKey) {
        for (name, place) in places {
            for stuck in place.stuck where stuck.event.user.map(ListKey.init) == list {
                places[name]?.putAside(stuck.withoutList())
            }
        }
    }

    mutating func apply(_ event: ConsumerEvent) {
        switch event {
        case .acknowledged(let name, let cursor): places[name, default: ConsumerPlace()].acknowledge(through: cursor)
        case .putAside(let stuck): places[stuck.consumer, default: ConsumerPlace()].putAside(stuck)
        case .settled(let name, let cursor): places[name]?.settle(cursor)
        case .retried(let name, let cursor, let time): places[name]?.retry(cursor, at: time)
        case .restored(let cursor, let time): lastRestore = (cursor, time)
        case .forgotten(let name):
            places[name] = nil
            // People forget a consumer to have it skip what is waiting, so it must not go back to the restore.
            lastRestore = nil
        }
    }
}

extension Consumers: RebuiltFromEvents {
    var events: [Event] {
        var events = lastRestore.map { [ConsumerEvent.restored(through: $0.cursor, at: $0.time)] } ?? []
        for (name, place) in places {
            events += [.acknowledged(consumer: name, through: place.cursor)] + place.stuck.map(ConsumerEvent.putAside)
        }
        return events.map(Event.consumer)
    }
}
