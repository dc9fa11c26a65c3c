import CupcakeCore
import CupcakeProtocol
import JSON

extension PlacingOperation: HandledFeature {
    var operation: any HandledOperation.Type {
        switch self {
        case .quote: QuoteOrder.self
        case .place: PlaceOrder.self
        case .slots: ListSlots.self
        }
    }
}

extension QuoteOrder: HandledOperation {
    func handle(in context: RequestContext<Self>) throws(Refusal) {
        let quoted = try OrderCheck.order(
            from: order.form, for: options.purpose, isOverride: options.isOverride,
            in: context.shop, at: context.now, warnings: &context.request.header.warnings)
        context.reply(Reply(quoted))
    }
}

extension PlaceOrder: HandledOperation {
    func handle(in context: RequestContext<Self>) throws(Refusal) {
        let keyHash = key.map { context.caller.hash(ofKey: $0) }
        if order.form.faults.isEmpty, let keyHash, let number = context.shop.orders.number(forKey: keyHash) {
            return try answerRetry(ofOrder: number, in: context)
        }
        let placement = try context.shop.place(
            order.form, options: options, key: keyHash, secret: context.engine.newToken(), at: context.now,
            warnings: &context.request.header.warnings)
        try context.commit(.order(.placed(placement)), isOverride: options.isOverride, replyingFrom: placement)
    }

    private func answerRetry(ofOrder number: Int, in context: RequestContext<Self>)
        throws(Refusal)
    {
        try context.readOrder(number) { stored in
            let differences = stored.placement.differences(from: order.form, stock: context.shop.stock)
            guard differences.isEmpty else {
                // An import makes a key from only some of a row's fields, so it must be told which others differ.
                let named = options.isImported ? differences : []
                let fields = named.map { FieldFault($0.description, .disagreement, "differs from that order's") }
                let message = "that key was used for another order; use a new key"
                return context.refuseNow(Refusal(.conflict, message, fields: fields))
            }
            context.replyNow(OrderReply(stored.order, isDuplicate: true))
        }
    }
}

extension Placement: ReplyDraft {
    typealias Reply = OrderReply

    func writeMembers(to writer: inout JSONWriter) { OrderReply.write(order, to: &writer) }
}

extension ListSlots: HandledOperation {
    private static let usualDays = 14
    private static let mostDays = 93

    func handle(in context: RequestContext<Self>) throws(Refusal) {
        let openings = Openings(
            in: context.shop, for: handover ?? context.shop.rules.delivery.offeredHandovers[0], at: context.now)
        let first = max(since ?? context.now.today, openings.earliestDay)
        let last = until ?? first + (Self.usualDays - 1)
        guard last < first + Self.mostDays else {
            let message = "can be at most \(first + (Self.mostDays - 1)); ask for \(Self.mostDays) days at a time"
            throw Refusal(faults: [FieldFault("until", .outOfRange, message)])
        }
        context.reply(Reply(openings.offeredSlots(since: first, until: last)))
    }
}
