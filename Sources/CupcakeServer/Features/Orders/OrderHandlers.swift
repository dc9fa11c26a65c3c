import CupcakeCore
import CupcakeProtocol
import Journal

extension GetOrder: HandledOperation {
    func handle(in context: RequestContext<Self>) throws(Refusal) -> Answer<Reply> {
        switch target {
        case .order(let order):
            return try context.findOrder(order) { stored throws(Refusal) in
                guard let stored else { throw OrderBook.noSuchOrder }
                return context.show(stored.order)
            }
        case .key(let key):
            guard let number = context.shop.orders.number(forKey: context.caller.hash(ofKey: key)) else {
                throw Refusal(.notFound, "you have placed no order with that key")
            }
            return try context.showOrder(number)
        }
    }
}

extension UpdateOrder: HandledOperation {
    func handle(in context: RequestContext<Self>) throws(Refusal) -> Answer<Reply> {
        // The shop's counts are enough for staff. A customer's right to cancel rests on what the order has.
        guard isPreview || !context.caller.isStaff else {
            return try context.changeStatus(order, isOverride: change.isOverride) { number throws(Refusal) in
                try decide(on: number, in: context).map { .order(.updated($0)) }
            }
        }
        return try context.withCurrentOrder(order) { stored throws(Refusal) in
            let update = try decide(on: stored.number, in: context)
            if !context.caller.isStaff { try context.shop.checkCustomerMayCancel(stored.order, at: context.now) }
            guard let update else { return context.show(stored.order) }
            if !isPreview { try context.commit(.order(.updated(update))) }
            var shown = stored
            shown.progress = stored.progress.after(update)
            return context.show(shown.order)
        }
    }

    private func decide(on number: Int, in context: RequestContext<Self>) throws(Refusal) -> StatusUpdate? {
        let status = try context.shop.orders.entry(of: number).status
        let update = try context.shop.update(
            number, as: change, at: context.now, warnings: &context.request.header.warnings)
        if change.isOverride, status != change.status, !status.isOpen,
            status == .cancelled || change.status == .cancelled
        {
            let deed = status == .cancelled ? "reopening a cancelled order" : "cancelling a delivered order"
            try context.caller.require(.makeExceptions, for: deed)
        }
        if change.isOverride, context.shop.cards.unfinished[number]?.hold != nil, status != change.status,
            change.status != .cancelled
        {
            try context.caller.require(.makeExceptions, for: "moving on an order that awaits payment")
        }
        return update
    }
}

extension GetHistory: HandledOperation {
    func handle(in context: RequestContext<Self>) throws(Refusal) -> Answer<Reply> {
        try context.findNumber(of: order) { number throws(Refusal) in
            guard let number else { throw OrderBook.noSuchOrder }
            return context.afterSync {
                let log = context.engine.store.log
                let positions = context.engine.store.index.orders.historyPositions(of: number)
                // An erasure may not have reached the records yet.
                let story = OrderStory(
                    withDetails: withDetails && context.engine.shop.orders[number]?.isErased == false)
                return context.afterJob(on: context.engine.slowReads) { () throws(JournalError) in
                    try Self.events(at: positions, ofOrder: number, as: story, with: log.makeReader())
                } then: {
                    .reply(EventsReply($0))
                }
            }
        }
    }

    private static func events(
        at positions: [Position], ofOrder number: Int, as start: OrderStory, with reader: any RecordReader
    )
        throws(JournalError) -> [ShopEvent]
    {
        var events: [ShopEvent] = []
        // The old values are known only if no record is left out.
        var story = positions.count <= OrderIndex.longestHistory ? start : nil
        for position in positions {
            let (record, sequence, _) = try reader.read(at: position, ofOrder: number)
            guard var event = record.published(at: sequence) else { continue }
            event.changes = story?.changes(by: record.event) ?? []
            events.append(event)
        }
        return events
    }
}
