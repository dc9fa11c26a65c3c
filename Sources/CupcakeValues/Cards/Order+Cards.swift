import JSON

extension Order {
    /// Whether it only holds its place until its customer has paid. It is not confirmed, and is not to be baked.
    public var isAwaitingPayment: Bool { quote.prepayment != nil }

    /// What is on its way back to a card. It counts in `paidCents` once Stripe confirms it.
    public var pendingRefundCents: Int {
        cards.reduce(0) { $0 + ($1.kind == .refund && $1.state == .pending ? $1.cents : 0) }
    }

    /// Each payment by card, newest first, with how much of it is neither refunded nor disputed.
    package var refundableCardPayments: [(payment: CardTransfer, cents: Int)] {
        cards.reversed().filter { $0.kind == .payment && $0.state == .succeeded }.map { payment in
            let claims = cards.filter {
                $0.kind != .payment && $0.state != .failed && $0.paymentID == payment.paymentID
            }
            return (payment, max(claims.reduce(payment.cents) { $0 - $1.cents }, 0))
        }
    }

    /// The most that can be sent back to its cards.
    package var cardRefundableCents: Int { refundableCardPayments.reduce(0) { $0 + $1.cents } }

    /// Leaves out the pages that were closed unpaid, and every page's address.
    func writeCards(to writer: inout JSONWriter) {
        let shown = cards.filter { $0.kind != .payment || $0.state != .failed }
        writer.objects("cards", shown) { $1.withoutPage().writeMembers(to: &$0) }
        writer.member("pendingRefundCents", pendingRefundCents)
        writer.member("cardRefundableCents", cardRefundableCents)
    }
}
