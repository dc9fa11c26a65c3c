import CupcakeCore
import CupcakeProtocol
import Journal

/// Memory holds only an index, so a handler that needs a whole order goes on once that has been read from the log.
extension RequestContext {
    /// Reads the order once the open batch is synced. It gets the status that it has now, since a later one may not be
    /// synced by the time of the reply.
    func readOrder(_ number: Int, then step: @escaping Step<StoredOrder>) throws(Refusal) -> Answer<Asked.Reply> {
        let progress = shop.orders.progress(of: try shop.orders.entry(of: number))
        return afterSync {
            later { report in
                features.orderLookups.read(number, for: request.requester, then: report)
            } then: { outcome throws(Refusal) in
                var stored = try value(of: outcome)
                stored.progress = progress
                return try step(stored)
            }
        }
    }

    /// Reads the order that a reference names, or gives nil if there is none.
    func findOrder(_ reference: OrderReference, then step: @escaping Step<StoredOrder?>) throws(Refusal)
        -> Answer<Asked.Reply>
    {
        guard let number = reference.number, shop.orders[number] != nil else { return try step(nil) }
        return try readOrder(number) { stored throws(Refusal) in try step(reference.names(stored.order) ? stored : nil)
        }
    }

    /// Gives the number of the order that a reference names, or nil if there is none. Only an id needs the disk.
    func findNumber(of reference: OrderReference, then step: @escaping Step<Int?>) throws(Refusal)
        -> Answer<Asked.Reply>
    {
        if case .number(let number) = reference { return try step(shop.orders[number] == nil ? nil : number) }
        return try findOrder(reference) { stored throws(Refusal) in try step(stored?.number) }
    }

    /// Reads the order for a decision that rests on it. `step` sees every change so far, synced or not. If another
    /// request has changed the order during the read, and memory no longer has the result, it is read again.
    func withCurrentOrder(_ reference: OrderReference, then step: @escaping Step<StoredOrder>) throws(Refusal)
        -> Answer<Asked.Reply>
    {
        try findOrder(reference) { read throws(Refusal) in
            guard let read else { throw OrderBook.noSuchOrder }
            guard let current = try features.orderLookups.current(read, in: shop) else {
                return try withCurrentOrder(reference, then: step)
            }
            return try step(current)
        }
    }

    /// Commits an amendment or an event about money. `current` is the order from `withCurrentOrder`.
    func commit(_ event: OrderEvent, to current: StoredOrder, isOverride: Bool = false) throws(Refusal) {
        try commit(.order(event), isOverride: isOverride)
        var changed = current
        changed.apply(event, by: caller.sender)
        features.orderLookups.remember(changed)
    }

    /// Gives the event that made one revision of the order, to compare a retry with.
    func readEvent(ofRevision revision: Int, of stored: StoredOrder, then step: @escaping Step<Event>) throws(Refusal)
        -> Answer<Asked.Reply>
    {
        if revision == stored.amendments.count + 1 { return try step(stored.latestRevisionEvent) }
        return afterSync { [number = stored.number] in
            let position = engine.store.index.orders.location(of: number).revisionPositions[revision - 1]
            return readRecord(at: position, ofOrder: number) { record, _ throws(Refusal) in try step(record.event) }
        }
    }

    fileprivate func readRecord(
        at position: Position, ofOrder number: Int,
        then step: @escaping (EventRecord, _ sequence: Int) throws(Refusal) -> Answer<Asked.Reply>
    ) -> Answer<Asked.Reply> {
        afterJob(on: engine.slowReads) { [log = engine.store.log] () throws(JournalError) in
            try log.makeReader().read(at: position, ofOrder: number)
        } then: { read throws(Refusal) in
            try step(read.record, read.sequence)
        }
    }
}

extension RequestContext where Asked.Reply == OrderReply {
    /// For so long after an order is delivered or cancelled, its id still shows the customer's details.
    private static var daysOfDetails: Int { 30 }

    /// Replies with as much of the order as the caller may see. Every stored order is shown through this.
    func show(_ order: Order, isDuplicate: Bool = false) -> Answer<OrderReply> {
        func reply(_ shown: Order) -> Answer<OrderReply> { .reply(OrderReply(shown, isDuplicate: isDuplicate)) }
        func isLongAgo(_ time: Timestamp) -> Bool {
            now.timestamp.secondsSince1970 - time.secondsSince1970 >= Self.daysOfDetails * 86400
        }
        guard !caller.may(.readOrders) else { return reply(order) }
        var shown = order.withoutStaffNotes()
        shown.isTooLateToChange = shown.status == .accepted && engine.shop.isTooLateToChange(shown, at: now)
        let order = shown
        guard !order.status.isOpen, !order.isErased, isLongAgo(order.placedAt) else { return reply(order) }
        return whenClosed(order.number) { closedAt in
            let isOver = closedAt.map(isLongAgo) ?? (now.today >= order.dueDate + Self.daysOfDetails)
            return reply(isOver ? order.withoutDetails() : order)
        }
    }

    func showOrder(_ number: Int) throws(Refusal) -> Answer<OrderReply> { try readOrder(number) { show($0.order) } }

    /// Commits an amendment or an event about money, and replies with the order that it leaves. `current` is the order
    /// from `withCurrentOrder`. A preview only replies.
    func apply(_ event: OrderEvent, to current: StoredOrder, isPreview: Bool, isOverride: Bool = false)
        throws(Refusal) -> Answer<OrderReply>
    {
        var changed = current
        changed.apply(event, by: caller.sender)
        if !isPreview { try commit(event, to: current, isOverride: isOverride) }
        return show(changed.order)
    }

    /// Commits the event that `decide` gives for the order's number, and replies with the order.
    func changeStatus(
        _ reference: OrderReference, isOverride: Bool = false, decide: @escaping (Int) throws(Refusal) -> Event?
    ) throws(Refusal) -> Answer<OrderReply> {
        try findNumber(of: reference) { number throws(Refusal) in
            guard let number else { throw OrderBook.noSuchOrder }
            try commit(decide(number), isOverride: isOverride)
            return try showOrder(number)
        }
    }

    /// Gives the time when the order was closed. Nil if the record has none, as in format 1.
    private func whenClosed(_ number: Int, then step: @escaping (Timestamp?) -> Answer<OrderReply>) -> Answer<
        OrderReply
    > {
        func read() -> Answer<OrderReply> {
            guard let position = engine.store.index.orders.closingPosition(of: number) else { return step(nil) }
            return readRecord(at: position, ofOrder: number) { step($0.published(at: $1)?.at) }
        }
        return request.mayShowUnsynced ? afterSync(read) : read()
    }
}
