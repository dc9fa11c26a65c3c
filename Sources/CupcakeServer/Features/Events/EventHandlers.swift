import CupcakeCore
import CupcakeProtocol
import CupcakeRecords
import JSON
import Journal

extension ReadEvents: HandledOperation {
    func handle(in context: RequestContext<Self>) throws(Refusal) -> Answer<Reply> {
        let store = context.engine.store
        switch origin {
        case .cursor(let cursor):
            try context.engine.checkCursor(cursor, named: "after")
            return read(after: cursor, in: context)
        case .consumer(let name, let start):
            let now = context.now.timestamp
            let creation = try context.shop.consumers.create(name, at: start, lastCursor: store.lastSequence, now: now)
            try context.commit(creation.map(Event.consumer))
            let place = try context.shop.consumers.place(of: name)
            return context.afterSync { () throws(Refusal) in
                // New events come first, and stuck ones come singly, so that retries hold nothing up.
                if place.blocker == nil, store.index.events.first(after: place.cursor) != nil {
                    return read(after: place.cursor, in: context)
                }
                if let event = place.dueEvent(at: now) { return .reply(EventsReply([event])) }
                let hasMoved = context.shop.consumers.places[name].map { $0.cursor != place.cursor } == true
                return hasMoved ? try handle(in: context) : wait(in: context)
            }
        }
    }

    private func read(after cursor: Int, in context: RequestContext<Self>) -> Answer<Reply> {
        let store = context.engine.store
        guard let first = store.index.events.first(after: cursor) else { return wait(in: context) }
        return context.afterJob(on: context.engine.slowReads) {
            [log = store.log, last = store.lastSequence] () throws(JournalError) in
            try log.events(from: first, through: last, limit: limit)
        } then: {
            .reply(EventsReply($0))
        }
    }

    private func wait(in context: RequestContext<Self>) -> Answer<Reply> {
        let deadline = context.request.arrivalMilliseconds + waitSeconds * 1000
        guard context.now.elapsedMilliseconds < deadline, context.engine.isLeading else {
            return .reply(EventsReply([]))
        }
        let name: String? = if case .consumer(let name, _) = origin { name } else { nil }
        return context.wait(on: context.features.events.waiting, label: name, untilMilliseconds: deadline)
    }
}

extension EventLog {
    /// Some events in a row. A record that cannot be read fails the whole read, so that no reader skips an event.
    fileprivate func events(from first: Int, through last: Int, limit: Int) throws(JournalError) -> [ShopEvent] {
        var events: [ShopEvent] = []
        var cursor = first - 1
        // A job reads at most 32 of the log's pages, so that other callers get their turn.
        for _ in 0..<32 where cursor < last && events.count < limit {
            let page = page(after: cursor)
            if let failure = page.failure { throw failure }
            for (sequence, line) in page.records where sequence <= last && events.count < limit {
                let record = (try? JSON(parsing: line)).flatMap { EventRecord(json: $0, withDetails: false) }
                if let event = record?.published(at: sequence) { events.append(event) }
            }
            cursor = page.cursor
        }
        return events
    }
}

extension AcknowledgeEvents: HandledOperation {
    func handle(in context: RequestContext<Self>) throws(Refusal) -> Answer<Reply> {
        try context.engine.checkCursor(cursor, named: "\(cursorKey)")
        let change = try context.shop.consumers.acknowledge(consumer, through: cursor, settling: isSettling)
        return try context.commit(change.map { [$0] } ?? [], replyingWithConsumer: consumer)
    }
}

extension PutEventAside: HandledOperation {
    func handle(in context: RequestContext<Self>) throws(Refusal) -> Answer<Reply> {
        let store = context.engine.store
        guard store.index.events.first(after: cursor - 1) == cursor else {
            throw Refusal(faults: [
                FieldFault("event", .outOfRange, "is not an event's cursor; use one from events.read")
            ])
        }
        if let stuck = try context.shop.consumers.place(of: consumer)[stuckAt: cursor] {
            return try putAside(stuck.event, in: context)
        }
        return context.afterJob(on: context.engine.slowReads) { [log = store.log] () throws(JournalError) in
            guard let event = try log.events(from: cursor, through: cursor, limit: 1).first else {
                throw .damaged("event \(cursor) is not where it was written")
            }
            return event
        } then: { event throws(Refusal) in
            try putAside(event, in: context)
        }
    }

    private func putAside(_ event: ShopEvent, in context: RequestContext<Self>) throws(Refusal) -> Answer<Reply> {
        var changes = try context.shop.consumers.putAside(
            event, for: consumer, after: setback, at: context.now.timestamp)
        // An erasure covers only the records before its own, so no later one may repeat the name.
        if context.engine.isErased(listIn: event) {
            changes = changes.map { if case .putAside(let stuck) = $0 { .putAside(stuck.withoutList()) } else { $0 } }
        }
        return try context.commit(changes, replyingWithConsumer: consumer)
    }
}

extension ListStuckEvents: HandledOperation {
    func handle(in context: RequestContext<Self>) throws(Refusal) -> Answer<Reply> {
        guard let order else { return try list(in: context) { _ in true } }
        return try context.findNumber(of: order) { number throws(Refusal) in
            guard let number else { throw OrderBook.noSuchOrder }
            return try list(in: context) { $0.event.number == number }
        }
    }

    private func list(in context: RequestContext<Self>, where isWanted: (StuckEvent) -> Bool) throws(Refusal) -> Answer<
        Reply
    > {
        var stuck: [StuckEvent] = []
        for name in consumer.map({ [$0] }) ?? context.shop.consumers.places.keys.sorted() {
            stuck += try context.shop.consumers.place(of: name).stuck.filter(isWanted).prefix(Reply.most - stuck.count)
        }
        return .reply(Reply(stuck))
    }
}

extension RetryEvents: HandledOperation {
    func handle(in context: RequestContext<Self>) throws(Refusal) -> Answer<Reply> {
        let change = try context.shop.consumers.retry(cursor, for: consumer, at: context.now.timestamp)
        return try context.commit(change.map { [$0] } ?? [], replyingWithConsumer: consumer)
    }
}

extension ListConsumers: HandledOperation {
    func handle(in context: RequestContext<Self>) -> Answer<Reply> {
        .reply(ConsumersReply(context.engine.describe(context.shop.consumers)))
    }
}

extension ForgetConsumer: HandledOperation {
    func handle(in context: RequestContext<Self>) throws(Refusal) -> Answer<Reply> {
        try context.commit(context.shop.consumers.forget(consumer).map(Event.consumer))
        // Left to wait, its reads would create it again.
        context.features.events.waiting.dismiss { $0.label == consumer }
        return .reply(ConsumersReply(context.engine.describe(context.shop.consumers)))
    }
}

extension RequestContext where Asked.Reply == ConsumersReply {
    fileprivate func commit(_ changes: [ConsumerEvent], replyingWithConsumer name: String) throws(Refusal) -> Answer<
        ConsumersReply
    > {
        // The events behind one that was put aside in order may be free after this.
        if try shop.consumers.place(of: name).blocker != nil { features.events.consumersToServe.insert(name) }
        for change in changes { try commit(.consumer(change)) }
        return .reply(ConsumersReply([engine.describe(name, at: try shop.consumers.place(of: name))]))
    }
}

extension Engine {
    func describe(_ consumers: Consumers) -> [Consumer] {
        consumers.places.sorted { $0.key < $1.key }.map(describe)
    }

    fileprivate func describe(_ name: String, at place: ConsumerPlace) -> Consumer {
        let counts = place.counts
        return Consumer(
            name: name, cursor: place.cursor, behind: store.index.events.count(after: place.cursor),
            stuck: counts.stuck, givenUp: counts.givenUp)
    }

    /// Whether the event's list has been erased since, even if the event's record does not show that yet.
    fileprivate func isErased(listIn event: ShopEvent) -> Bool {
        guard let list = event.user.map(ListKey.init) else { return false }
        return store.index.listErasures[list] ?? 0 > event.cursor
            || commitLoop.unsyncedEffects.contains { $0.listErasure?.list == list }
    }

    fileprivate func checkCursor(_ cursor: Int, named field: String) throws(Refusal) {
        guard cursor > store.lastSequence else { return }
        let message = "is beyond the last cursor, \(store.lastSequence); use one that this shop gave, or 0"
        throw Refusal(faults: [FieldFault(field, .outOfRange, message)])
    }
}

extension Consumers {
    /// What `status` says of the events that are stuck or given up.
    var problems: [String] {
        places.sorted { $0.key < $1.key }.compactMap { name, place in
            guard let newest = place.stuck.last(where: { !$0.isDropped }) else { return nil }
            let counts = [(place.counts.stuck, "stuck"), (place.counts.givenUp, "given up")]
            let words = counts.filter { $0.0 > 0 }.map { "\($0) \($1)" }.joined(separator: " and ")
            return "\(name) has \(words): \(newest.reason); see `cupcake events stuck`"
        }
    }
}
