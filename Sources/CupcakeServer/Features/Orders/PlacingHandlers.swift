import CupcakeCore
import CupcakeProtocol

extension QuoteOrder: HandledOperation {
    func handle(in context: RequestContext<Self>) throws(Refusal) -> Answer<Reply> {
        let terms = try context.shop.quote(
            order.form, options: context.completing(options), at: context.now,
            warnings: &context.request.header.warnings)
        return .reply(Quote(terms))
    }
}

extension PlaceOrder: HandledOperation {
    func handle(in context: RequestContext<Self>) throws(Refusal) -> Answer<Reply> {
        let keyHash = key.map(context.caller.hash)
        if order.form.faults.isEmpty, let keyHash, let number = context.shop.orders.number(forKey: keyHash) {
            return try answerRetry(ofOrder: number, in: context)
        }
        var placement = try context.shop.place(
            order.form, options: context.completing(options), key: keyHash, secret: context.engine.newToken(),
            at: context.now,
            warnings: &context.request.header.warnings)
        if let method {
            try context.shop.checkMayPay(placement, by: method)
            placement.walkInMethod = method
            return try sellOverTheCounter(placement, in: context)
        }
        try context.commit(.order(.placed(placement)), isOverride: options.isOverride)
        return context.replyWhenStored { [order = placement.order] in OrderReply(Order(order)) }
    }

    private func sellOverTheCounter(_ placement: Placement, in context: RequestContext<Self>) throws(Refusal)
        -> Answer<Reply>
    {
        try context.finishWalkIn()
        try context.commit(.order(.placed(placement)), isOverride: options.isOverride)
        try context.finishWalkIn()
        return try context.showOrder(placement.order.number)
    }

    private func answerRetry(ofOrder number: Int, in context: RequestContext<Self>) throws(Refusal) -> Answer<Reply> {
        if method != nil { try context.finishWalkIn() }
        return try context.readOrder(number) { [stock = context.shop.stock] stored throws(Refusal) in
            try context.readEvent(ofRevision: 1, of: stored) { event throws(Refusal) in
                guard case .order(.placed(let first)) = event, first.walkInMethod == method,
                    first.isRepeated(by: order.form, stock: stock)
                else {
                    throw Refusal(.conflict, "that key was used for another order; use a new key")
                }
                return context.show(stored.order, isDuplicate: true)
            }
        }
    }
}

extension RequestContext {
    fileprivate func completing(_ asked: PlacingOptions) -> PlacingOptions {
        var options = asked
        options.isByCustomer = !caller.isStaff
        return options
    }

    fileprivate func finishWalkIn() throws(Refusal) {
        for event in shop.finishWalkIn(at: now) { try commit(.order(event)) }
    }
}
