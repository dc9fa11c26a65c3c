import CupcakeCore
import CupcakeProtocol

extension MoneyOperation: HandledOperation {
    func handle(in context: RequestContext<Self>) throws(Refusal) -> Answer<Reply> {
        let isRefund = Self.name == .orderRefund
        let keyHash = key.map(context.caller.hash)
        return try context.withCurrentOrder(order) { stored throws(Refusal) in
            let order = stored.order
            let payment = Payment(
                cents: isRefund ? -cents : cents, method: method, reference: reference, day: context.entryDay)
            if let keyHash,
                let first = stored.money.payments.first(where: { $0.key == keyHash && $0.isRefund == isRefund })
            {
                guard first.isRepeated(by: payment, isErased: order.isErased) else {
                    throw Refusal(
                        .conflict, "that key was used for another amount or method on this order; use a new key")
                }
                return context.show(order, isDuplicate: true)
            }
            let entry = try context.shop.orders.record(payment, on: order, key: keyHash)
            return try context.apply(.paid(entry), to: stored, isPreview: isPreview)
        }
    }
}

extension CreditOrder: HandledOperation {
    func handle(in context: RequestContext<Self>) throws(Refusal) -> Answer<Reply> {
        let keyHash = key.map(context.caller.hash)
        return try context.withCurrentOrder(order) { stored throws(Refusal) in
            if let keyHash, let first = stored.money.credits.first(where: { $0.key == keyHash }) {
                guard first.isRepeated(by: credit, isErased: stored.order.isErased) else {
                    throw Refusal(.conflict, "that key was used for another credit on this order; use a new key")
                }
                return context.show(stored.order, isDuplicate: true)
            }
            let entry = try context.shop.orders.credit(
                stored.agreed, with: stored.money, as: credit, key: keyHash, on: context.entryDay)
            return try context.apply(.credited(entry), to: stored, isPreview: isPreview)
        }
    }
}

extension VoidPayment: HandledOperation {
    func handle(in context: RequestContext<Self>) throws(Refusal) -> Answer<Reply> {
        let keyHash = key.map(context.caller.hash)
        return try context.withCurrentOrder(order) { stored throws(Refusal) in
            if let keyHash, let first = stored.money.voids.first(where: { $0.key == keyHash }) {
                guard first.index == payment, first.newMethod == method else {
                    throw Refusal(.conflict, "that key was used for another void on this order; use a new key")
                }
                return context.show(stored.order, isDuplicate: true)
            }
            if !stored.money.isPayment(payment, takenBy: context.caller.sender, on: context.entryDay) {
                try context.caller.require(.refund, for: "voiding anything but a payment that you took today")
            }
            let entry = try context.shop.orders.void(
                payment: payment, of: stored.order, newMethod: method, key: keyHash, on: context.entryDay)
            return try context.apply(.voided(entry), to: stored, isPreview: isPreview)
        }
    }
}

extension RequestContext {
    fileprivate var entryDay: Day { shop.entryDay(at: now) }
}
