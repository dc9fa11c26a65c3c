/// A walk-in that has been placed, and not yet delivered.
struct UnfinishedWalkIn {
    let number: Int
    /// Nil once it has been paid. Damage can take only its delivery's record, and a later void must then stand.
    let methodToPayBy: String?
}

extension Shop {
    package func checkMayPay(_ placement: Placement, by method: String) throws(Refusal) {
        let faults = orders.faults(inAdding: 1, to: Order(placement.order), by: method, named: "payment.method")
        guard faults.isEmpty else { throw Refusal(faults: faults) }
    }

    /// The events that pay and deliver the latest walk-in, if it still lacks them. They are committed with its placement,
    /// but a crash can cut a write short between two records.
    package func finishWalkIn(at now: Moment) -> [OrderEvent] {
        guard let number = unfinishedWalkIn?.number, let entry = orders[number] else { return [] }
        let day = entryDay(at: now)
        let delivery = OrderEvent.updated(StatusUpdate(number: number, status: .delivered, date: .day(day)))
        let cents = entry.standing.balanceCents(for: orders.sales[entry.sale])
        guard cents > 0, let method = unfinishedWalkIn?.methodToPayBy else { return [delivery] }
        let payment = Payment(cents: cents, method: method, reference: nil, day: day)
        return [.paid(PaymentEntry(number: number, payment: payment, key: nil)), delivery]
    }
}
