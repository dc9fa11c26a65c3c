import CupcakeCore
import CupcakeProtocol

extension QuoteOrder: HandledOperation {
    func handle(in context: RequestContext<Self>) throws(Refusal) -> Answer<Reply> {
        let terms = try context.shop.quote(
            order.form, options: options, at: context.now, warnings: &context.request.header.warnings)
        return .reply(Quote(terms))
    }
}

extension PlaceOrder: HandledOperation {
    func handle(in context: RequestContext<Self>) throws(Refusal) -> Answer<Reply> {
        let keyHash = key.map(context.caller.hash)
        if order.form.faults.isEmpty, let keyHash, let number = context.shop.orders.number(forKey: keyHash) {
            return try answerRetry(ofOrder: number, in: context)
        }
        let placement = try context.shop.place(
            order.form, options: options, key: keyHash, secret: context.engine.newToken(), at: context.now,
            warnings: &context.request.header.warnings)
        try context.commit(.order(.placed(placement)), isOverride: options.isOverride)
        return .reply(OrderReply(Order(placement.order)))
    }

    private func answerRetry(ofOrder number: Int, in context: RequestContext<Self>) throws(Refusal) -> Answer<Reply> {
        try context.readOrder(number) { [stock = context.shop.stock] stored throws(Refusal) in
            try context.readEvent(ofRevision: 1, of: stored) { event throws(Refusal) in
                guard case .order(.placed(let first)) = event, first.isRepeated(by: order.form, stock: stock) else {
                    throw Refusal(.conflict, "that key was used for another order; use a new key")
                }
                return context.show(stored.order, isDuplicate: true)
            }
        }
    }
}

extension ListSlots: HandledOperation {
    private static let usualDays = 14
    private static let mostDays = 93

    func handle(in context: RequestContext<Self>) throws(Refusal) -> Answer<Reply> {
        let openings = Openings(
            in: context.shop, for: handover ?? context.shop.rules.delivery.offeredHandovers[0], at: context.now)
        let first = max(since ?? context.now.today, openings.earliestDay)
        let last = until ?? first + (Self.usualDays - 1)
        guard last < first + Self.mostDays else {
            let message = "can be at most \(first + (Self.mostDays - 1)); ask for \(Self.mostDays) days at a time"
            throw Refusal(faults: [FieldFault("until", .outOfRange, message)])
        }
        return .reply(Reply(openings.offeredSlots(since: first, until: last)))
    }
}
