import CupcakeCore
import CupcakeProtocol

extension PaymentOperation: HandledFeature {
    var operation: any HandledOperation.Type {
        switch self {
        case .pay: PayOrder.self
        case .refund: RefundOrder.self
        }
    }
}

extension PayOrder: HandledOperation {
    func handle(in context: RequestContext<Self>) throws(Refusal) { try record(cents: arguments.cents, in: context) }
}

extension RefundOrder: HandledOperation {
    func handle(in context: RequestContext<Self>) throws(Refusal) { try record(cents: -arguments.cents, in: context) }
}

extension MoneyOperation {
    fileprivate func record(cents: Int, in context: RequestContext<Self>) throws(Refusal) {
        let keyHash = arguments.key.map { context.caller.hash(ofKey: $0) }
        try context.withCurrentOrder(arguments.order) { stored throws(Refusal) in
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
                return context.reply(OrderReply(order, isDuplicate: true))
            }
            let entry = try context.shop.orders.record(payment, on: order, key: keyHash)
            try context.commit(.order(.paid(entry)))
            let state = try context.shop.orders.entry(of: order.number).state
            context.reply(OrderReply(order.current(in: state, payments: order.payments + [entry.payment])))
        }
    }
}
