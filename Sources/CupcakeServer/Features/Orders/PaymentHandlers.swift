import CupcakeCore
import CupcakeProtocol

extension PayOrder: HandledOperation {
    func handle(in context: RequestContext<Self>) throws(Refusal) -> Answer<Reply> {
        try record(cents: arguments.cents, in: context)
    }
}

extension RefundOrder: HandledOperation {
    func handle(in context: RequestContext<Self>) throws(Refusal) -> Answer<Reply> {
        try record(cents: -arguments.cents, in: context)
    }
}

extension MoneyOperation {
    fileprivate func record(cents: Int, in context: RequestContext<Self>) throws(Refusal) -> Answer<Reply> {
        let keyHash = arguments.key.map(context.caller.hash)
        return try context.withCurrentOrder(arguments.order) { stored throws(Refusal) in
            let order = stored.order
            let payment = Payment(
                cents: cents, method: arguments.method, reference: arguments.reference, day: context.now.today)
            if let keyHash,
                let first = stored.payments.first(where: { $0.key == keyHash && $0.isRefund == (cents < 0) })
            {
                guard first.isRepeated(by: payment, isErased: order.isErased) else {
                    throw Refusal(
                        .conflict, "that key was used for another amount or method on this order; use a new key")
                }
                return context.show(order, isDuplicate: true)
            }
            let event = OrderEvent.paid(try context.shop.orders.record(payment, on: order, key: keyHash))
            var paid = stored
            paid.apply(event)
            try context.commit(event, leaving: paid)
            return context.show(paid.order)
        }
    }
}
