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
        try context.changeOrder(order, isOverride: change.isOverride) { number throws(Refusal) in
            try context.shop.update(
                number, as: change, byStaff: context.caller.may(.changeOrders),
                warnings: &context.request.header.warnings
            )
            .map(Event.order)
        }
    }
}

extension GetHistory: HandledOperation {
    func handle(in context: RequestContext<Self>) throws(Refusal) -> Answer<Reply> {
        try context.findNumber(of: order) { number throws(Refusal) in
            guard let number else { throw OrderBook.noSuchOrder }
            return context.afterSync {
                let log = context.engine.store.log
                let positions = context.engine.store.index.orders.historyPositions(of: number)
                return context.afterJob(on: context.engine.slowReads) { () throws(JournalError) in
                    let reader = log.makeReader()
                    return try positions.map { position throws(JournalError) in
                        try reader.read(at: position, ofOrder: number)
                    }
                    .compactMap { $0.record.published(at: $0.sequence) }
                } then: {
                    .reply(EventsReply($0))
                }
            }
        }
    }
}
