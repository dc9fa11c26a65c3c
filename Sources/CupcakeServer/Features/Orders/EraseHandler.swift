import CupcakeCore
import CupcakeProtocol
import Journal
import Posix

extension EraseOrder: HandledOperation {
    func handle(in context: RequestContext<Self>) throws(Refusal) -> Answer<Reply> {
        try context.findNumber(of: order) { number throws(Refusal) in
            guard let number else { return try eraseLostOrder(in: context) }
            try context.commit(context.shop.orders.erase(number).map(Event.order))
            return context.afterSync { replyOnceErased(number, in: context) }
        }
    }

    private func replyOnceErased(_ number: Int, in context: RequestContext<Self>) -> Answer<Reply> {
        context.later { report in
            context.features.eraser.whenDone(with: .order(number: number), then: report)
        } then: { isErased throws(Refusal) in
            guard isErased else { throw CommitLoop.unavailable }
            context.features.orderLookups.forget(number)
            return try context.showOrder(number)
        }
    }

    /// A restore or a repair may have taken the order out of the shop, and left copies of it in other files.
    private func eraseLostOrder(in context: RequestContext<Self>) throws(Refusal) -> Answer<Reply> {
        guard let number = order.number, number >= 1, number <= context.shop.orders.lastNumber else {
            throw OrderBook.noSuchOrder
        }
        let (log, disk) = (context.engine.store.log, context.engine.store.disk)
        return context.afterJob(on: context.engine.housekeeping) { () throws(JournalError) in
            try journaling { () throws(SystemError) in try LostOrder(order, on: disk) }
        } then: { lost throws(Refusal) in
            guard !lost.references.isEmpty else { throw OrderBook.noSuchOrder }
            for reference in lost.references { try context.commit(.erasure(ofLost: reference)) }
            return context.afterSync {
                context.afterJob(on: context.engine.housekeeping) { () throws(JournalError) in
                    try LostOrder.erase(lost.references, in: log, on: disk)
                } then: { () throws(Refusal) in
                    guard let blank = lost.blank else { throw Self.erasedRemains }
                    return .reply(OrderReply(blank))
                }
            }
        }
    }

    private static let erasedRemains = Refusal(
        .notFound, "that order was lost in a repair or a restore; whatever was left of it has now been erased")
}
