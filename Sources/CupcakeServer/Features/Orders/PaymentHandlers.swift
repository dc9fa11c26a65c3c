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
            if let keyHash, let isSame = isRepeat(of: keyHash, as: payment, on: stored) {
                guard isSame else {
                    throw Refusal(
                        .conflict, "that key was used for another amount or method on this order; use a new key")
                }
                return context.show(order, isDuplicate: true)
            }
            let entry = try context.shop.orders.record(payment, on: order, key: keyHash)
            guard isRefund, let refunds = try context.cardRefunds(of: cents, by: method, on: order) else {
                return try context.apply(.paid(entry), to: stored, isPreview: isPreview)
            }
            guard reference == nil else {
                let message = "cannot be kept with a refund to a card, which has Stripe's own id; leave it out"
                throw Refusal(faults: [FieldFault("reference", .disagreement, message)])
            }
            let asked = CardEntry(number: order.number, transfers: refunds, day: payment.day, key: keyHash)
            return try context.apply(.card(asked), to: stored, isPreview: isPreview)
        }
    }

    /// Whether the key was first used for this same payment or refund. Nil if the key is new.
    private func isRepeat(of key: Token, as payment: Payment, on stored: StoredOrder) -> Bool? {
        let isRefund = payment.cents < 0
        if isRefund, let first = stored.money.cardEntries.first(where: { $0.key == key }) {
            return method == CardTransfer.method && first.transfers.reduce(0) { $0 + $1.cents } == cents
        }
        return stored.money.payments.first { $0.key == key && $0.isRefund == isRefund }?
            .isRepeated(by: payment, isErased: stored.order.isErased)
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
            var entry = try context.shop.orders.credit(
                stored.agreed, with: stored.money, as: credit, key: keyHash, on: context.entryDay)
            if let method = entry.refundMethod, entry.refundCents > 0,
                let refunds = try context.cardRefunds(of: entry.refundCents, by: method, on: stored.order)
            {
                entry.refund(toCards: refunds)
            }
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

    fileprivate func cardRefunds(of cents: Int, by method: String, on order: Order) throws(Refusal) -> [CardTransfer]? {
        try shop.cardRefunds(of: cents, by: method, on: order, at: now, newID: engine.newToken)
    }
}
