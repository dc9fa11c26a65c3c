/// What can happen to an order, outside the kitchen.
package enum OrderEvent: Sendable {
    case placed(Placement)
    case amended(Amendment)
    /// A payment or a refund.
    case paid(PaymentEntry)
    case credited(CreditEntry)
    case voided(VoidEntry)
    case card(CardEntry)
    case updated(StatusUpdate)
    case erased(number: Int)
    /// An order that a restore or a repair had set aside was erased there.
    case erasedOutsideJournal(id: String)
    /// Order numbers up to this one may have been given out, and must not be again.
    case skipped(through: Int)
    /// The days before this one have been reported as ended, so nothing more may be entered on them.
    case dayBegan(Day)

    /// The order that it is about.
    package var number: Int? {
        switch self {
        case .placed(let placement): placement.order.number
        case .amended(let amendment): amendment.order.number
        case .paid(let entry): entry.number
        case .credited(let entry): entry.number
        case .voided(let entry): entry.number
        case .card(let entry): entry.number
        case .updated(let update): update.number
        case .erased(let number): number
        case .erasedOutsideJournal, .skipped, .dayBegan: nil
        }
    }

    /// What it adds to its order's payments.
    package var payments: [Payment] {
        switch self {
        case .paid(let entry): [entry.payment]
        case .credited(let entry): entry.refund.map { [$0] } ?? []
        case .voided(let entry): [entry.reversal] + (entry.replacement.map { [$0] } ?? [])
        case .card(let entry): entry.payment.map { [$0] } ?? []
        case .placed, .amended, .updated, .erased, .erasedOutsideJournal, .skipped, .dayBegan: []
        }
    }

    /// The same event without its personal details, or nil if it has none.
    func withoutDetails() -> OrderEvent? {
        switch self {
        case .placed(let placement): placement.order.isErased ? nil : .placed(placement.withoutDetails())
        case .amended(let amendment): amendment.order.isErased ? nil : .amended(amendment.withoutDetails())
        case .paid(let entry): entry.payment.reference == nil ? nil : .paid(entry.withoutDetails())
        case .credited(let entry): entry.credit.reason == nil ? nil : .credited(entry.withoutDetails())
        case .voided, .card, .updated, .erased, .erasedOutsideJournal, .skipped, .dayBegan: nil
        }
    }
}

// MARK: Effects

extension OrderBook {
    mutating func apply(_ event: OrderEvent) -> Undo {
        switch event {
        case .placed(let placement):
            append(placement)
        case .amended(let amendment):
            amend(amendment)
        case .paid(let entry):
            add(event.payments, to: entry.number, on: entry.payment.day)
        case .voided(let entry):
            add(event.payments, to: entry.number, on: entry.reversal.day)
        case .credited(let entry):
            credit(entry)
        case .card(let entry):
            enter(entry)
        case .skipped(let number):
            skip(through: number)
        case .dayBegan(let day):
            begin(day)
        case .updated(let update):
            self.update(update)
        case .erased(let number):
            change(number) { $0.isErased = true }
        case .erasedOutsideJournal:
            .nothing
        }
    }
}
