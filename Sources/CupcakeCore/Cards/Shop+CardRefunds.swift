extension Shop {
    package static let mostCardRefundsForOrder = 50

    /// The pending refunds that send so much back to the order's cards. Nil if a refund by this method is only a record.
    ///
    /// `newID` gives each the key that Stripe is to be asked with. The order must be as it is now.
    package func cardRefunds(
        of cents: Int, by method: String, on order: Order, at now: Moment, newID: () -> Token
    ) throws(Refusal) -> [CardTransfer]? {
        guard method == CardTransfer.method, cards.service.shopID != nil || !order.cards.isEmpty else { return nil }
        let refundable = order.cardRefundableCents
        guard cents <= refundable else {
            // Staff may have recorded a payment under the same name, and can then record its refund.
            let recorded = order.payments.filter { $0.card == nil && $0.method == method }.reduce(0) { $0 + $1.cents }
            if refundable == 0, cents <= recorded { return nil }
            let most = refundable > 0 ? "only \(Currency(order.currency).display(refundable))" : "nothing"
            let message = "\(most) of order \(order.number) can go back to a card; refund the rest in another way"
            throw Refusal(faults: [FieldFault("cents", .outOfRange, message)])
        }
        guard order.cards.count(where: { $0.kind == .refund }) < Self.mostCardRefundsForOrder else {
            throw Refusal(limitOn: "order", "can have \(Self.mostCardRefundsForOrder) refunds to a card")
        }
        var left = cents
        return order.refundableCardPayments.compactMap { payment, most in
            let part = min(left, most)
            guard part > 0 else { return nil }
            left -= part
            var refund = CardTransfer(
                id: newID().description, kind: .refund, cents: part, currency: payment.currency, isLive: payment.isLive,
                since: now.timestamp)
            refund.paymentID = payment.paymentID
            return refund
        }
    }
}
