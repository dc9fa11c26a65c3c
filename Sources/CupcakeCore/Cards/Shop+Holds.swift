// An order that awaits payment holds its place. The hold ends when the order is paid, moved on or cancelled.

extension Shop {
    /// What a customer's order of this total must wait for. Nil if it need not, or if no card could pay it.
    func prepayment(for terms: OrderTerms, at now: Moment) -> Prepayment? {
        let total = terms.totals.totalCents
        guard let rule = rules.prepay, total >= rule.fromCents, let offer = cards.service.terms,
            let least = offer.leastCents[terms.currency], total >= least
        else { return nil }
        var cents = max((total * rule.percent + 99) / 100, least)
        // No card could pay so small a rest.
        if total - cents < least { cents = total }
        let until = Timestamp(secondsSince1970: now.timestamp.secondsSince1970 + rule.holdMinutes * 60)
        return Prepayment(cents: min(cents, offer.mostCents), until: until)
    }

    /// What an amended order must wait for. Only a customer's change of the total faces the rule again, and no change
    /// makes a hold last longer.
    func prepayment(for terms: OrderTerms, amending order: OrderRevision, byStaff: Bool, at now: Moment)
        throws(Refusal) -> Prepayment?
    {
        let (total, before) = (terms.totals.totalCents, order.terms.totals.totalCents)
        guard var hold = cards.unfinished[order.number]?.hold else {
            guard !byStaff, total > before, let new = prepayment(for: terms, at: now) else { return nil }
            try checkRoomForHold()
            return new
        }
        let cents = byStaff || total == before ? min(hold.cents, total) : prepayment(for: terms, at: now)?.cents ?? 0
        hold.cents = cents
        return cents > orders[order.number]?.paidCents ?? 0 ? hold : nil
    }

    func checkRoomForHold() throws(Refusal) {
        guard cards.unfinished.count >= Cards.mostHolds else { return }
        throw Refusal(.busy, "\(Cards.mostHolds) orders are waiting for payment; try again later")
    }

    /// Whether the event confirms an order that awaits payment. Ask before it is applied.
    package func isOrderConfirmed(by event: Event) -> Bool {
        guard !cards.unfinished.isEmpty, case .order(let event) = event, let number = event.number,
            var state = cards.unfinished[number], state.hold != nil, let entry = orders[number]
        else { return false }
        if case .updated(let update) = event, update.status == .cancelled { return false }
        state.follow(event, paidCents: event.payments.reduce(entry.paidCents) { $0 + $1.cents })
        return state.hold == nil
    }

    /// Follows an event that the order book has just taken. The order book's own undo also reverses what this does to it.
    func followCards(through event: OrderEvent) -> (number: Int, before: Cards.Unfinished?)? {
        guard event.opensCardWork || !cards.unfinished.isEmpty, let number = event.number, let entry = orders[number]
        else { return nil }
        let before = cards.unfinished[number]
        guard before != nil || event.opensCardWork else { return nil }
        var state = before ?? Cards.Unfinished()
        state.follow(event, paidCents: entry.paidCents)
        cards.unfinished[number] = state.hold == nil && state.transfers.isEmpty ? nil : state
        if state.hold != nil || before?.hold != nil {
            _ = orders.change(number) { entry in
                entry.isAwaitingPayment = state.hold != nil
                entry.isHoldOver = state.hold == nil
            }
        }
        return (number, before)
    }

    /// Whether the order's time to pay is up, with nothing to excuse it. An order with money on it is left to staff.
    func hasHoldRunOut(on number: Int, at now: Moment) -> Bool {
        guard let state = cards.unfinished[number], let hold = state.hold else { return false }
        return hold.until <= now.timestamp && !state.couldNotPay && orders[number]?.paidCents == 0
    }

    /// The cancellations of the orders whose holds have run out, and which Stripe can take no more money for.
    package func endHolds(at now: Moment) -> [StatusUpdate] {
        let numbers = cards.unfinished.filter { number, state in
            hasHoldRunOut(on: number, at: now) && !state.transfers.contains(where: \.isOpenPayment)
        }
        return numbers.keys.sorted().map { number in
            var update = StatusUpdate(number: number, status: .cancelled, date: .day(entryDay(at: now)))
            update.isHoldEnded = true
            return update
        }
    }

    /// The orders that are past their time to pay, and that only staff can confirm or cancel.
    package func holdsLeftToStaff(at now: Moment) -> [Int] {
        cards.unfinished.filter { number, state in
            state.hold.map { $0.until <= now.timestamp } == true && !hasHoldRunOut(on: number, at: now)
        }.keys.sorted()
    }
}
