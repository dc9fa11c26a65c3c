// A gateway tells the daemon what it finds at Stripe. It may tell the same thing twice, or late, so a finding changes a
// transfer only if it is news.

extension Shop {
    /// The events that record a finding. `order` is the order that it is for, as it is now, or nil if the shop has lost that.
    package func record(_ found: CardTransfer, on order: Order?, at now: Moment) -> [Event] {
        guard let order else { return stray(found) }
        let known =
            order.cards.first { found.stripeID != nil && $0.stripeID == found.stripeID }
            ?? order.cards.first { $0.id == found.id && $0.kind == found.kind && $0.stripeID == nil }
        func entry(_ transfers: [CardTransfer], moving cents: Int = 0) -> Event {
            .order(
                .card(CardEntry(number: order.number, transfers: transfers, movedCents: cents, day: entryDay(at: now))))
        }
        guard fits(found, known: known, on: order) else {
            guard let known, known.state == .pending, found.state == .succeeded else { return stray(found) }
            return stray(found) + [entry([known.withoutPage().failing("Stripe has another currency or mode for it")])]
        }
        guard let new = known.map({ $0.updated(by: found) }) ?? order.adopting(found) else { return [] }

        // A refund that the shop did not expect may be the very one that staff have asked for again.
        let isSurprise = new.kind == .refund && new.state != .failed && (known == nil || known?.state == .failed)
        let doubtful = order.cards.filter { isSurprise && $0.isUnsent && $0.paymentID == new.paymentID }
        let stopped = doubtful.map { $0.failing("Stripe has another refund of this payment; ask again if more is due") }
        return [entry([new] + stopped, moving: new.countedCents - (known?.countedCents ?? 0))]
    }

    private func fits(_ found: CardTransfer, known: CardTransfer?, on order: Order) -> Bool {
        guard found.currency == order.currency else { return false }
        if let known { return found.isLive == known.isLive && found.kind == known.kind }
        if found.kind == .payment { return found.isLive == cards.service.terms?.isLive ?? true }
        return order.refundableCardPayments.contains { $0.payment.paymentID == found.paymentID }
    }

    private func stray(_ found: CardTransfer) -> [Event] {
        guard let id = found.stripeID, found.countedCents != cards.service.strays[id]?.countedCents ?? 0 else {
            return []
        }
        return [.cards(.strayed(found.withoutPage()))]
    }
}

extension Order {
    /// A transfer that the journal has never had, as it is to be recorded. Nil if it is of no concern.
    fileprivate func adopting(_ found: CardTransfer) -> CardTransfer? {
        guard let stripeID = found.stripeID, found.kind != .payment || found.state != .failed else { return nil }
        var new = found.withoutPage()
        if cards.contains(where: { $0.id == new.id }) { new.id = stripeID }
        new.isWithdrawn = new.isOpenPayment
        return new
    }
}

extension CardTransfer {
    /// This transfer after a finding about it, or nil if the finding is no news.
    fileprivate func updated(by found: CardTransfer) -> CardTransfer? {
        // Until Stripe's id is known, a failure is only the shop's own belief, and whatever Stripe has replaces it.
        let isNews =
            stripeID == nil
            ? found.stripeID != nil || state == .pending && found.state == .failed : mayBecome(found.state)
        guard isNews else { return nil }
        var new = self
        (new.state, new.cents, new.problem) = (found.state, found.cents, found.problem)
        (new.stripeID, new.paymentID) = (found.stripeID, found.paymentID ?? paymentID)
        guard new.isOpenPayment else { return new.withoutPage() }
        (new.url, new.isWithdrawn) = (found.url, isWithdrawn || state == .failed || found.cents != cents)
        return new
    }

    private func mayBecome(_ next: State) -> Bool {
        switch (kind, state, next) {
        case (.dispute, _, _): next != state
        case (_, .pending, .succeeded), (_, .pending, .failed): true
        // Money that Stripe has taken is always recorded, and a refund can fail days after it was sent.
        case (.payment, .failed, .succeeded), (.refund, .succeeded, .failed): true
        default: false
        }
    }
}
