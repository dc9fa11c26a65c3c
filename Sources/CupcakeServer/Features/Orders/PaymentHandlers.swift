import CupcakeCore
import CupcakeProtocol

extension MoneyOperation: HandledOperation {
    func handle(in context: RequestContext<Self>) throws(Refusal) -> Answer<Reply> {
        let isRefund = Self.name == .orderRefund
        let keyHash = key.map(context.caller.hash)
        return try context.withCurrentOrder(order) { stored throws(Refusal) in
            let order = stored.order
            let payment = Payment(
                cents: isRefund ? -cents : cents, method: method, reference: reference, day: context.now.today)
            if let keyHash,
                let first = stored.payments.first(where: { $0.key == keyHash && $0.isRefund == isRefund })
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
