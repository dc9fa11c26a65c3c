/// What can happen to an order, outside the kitchen.
package enum OrderEvent: Sendable {
    case placed(Placement)
    case amended(Amendment)
    /// A payment or a refund.
    case paid(PaymentEntry)
    /// `isSettled` is as in `OrderProgress`.
    case updated(number: Int, status: OrderStatus, isSettled: Bool = false)
    case erased(number: Int)
    /// An order that a restore or a repair had set aside was erased there.
    case erasedOutsideJournal(id: String)
    /// Order numbers up to this one may have been given out, and must not be again.
    case skipped(through: Int)

    /// The order that it is about.
    package var number: Int? {
        switch self {
        case .placed(let placement): placement.order.number
        case .amended(let amendment): amendment.order.number
        case .paid(let entry): entry.number
        case .updated(let number, _, _), .erased(let number): number
        case .erasedOutsideJournal, .skipped: nil
        }
    }

    /// The same event without its personal details, or nil if it has none.
    func withoutDetails() -> OrderEvent? {
        switch self {
        case .placed(let placement): placement.order.isErased ? nil : .placed(placement.withoutDetails())
        case .amended(let amendment): amendment.order.isErased ? nil : .amended(amendment.withoutDetails())
        case .paid(let entry): entry.payment.reference == nil ? nil : .paid(entry.withoutDetails())
        case .updated, .erased, .erasedOutsideJournal, .skipped: nil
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
            amend(amendment.order)
        case .paid(let entry):
            add(entry)
        case .skipped(let number):
            skip(through: number)
        case .updated(let number, let status, let isSettled):
            change(number) {
                $0.status = status
                $0.isSettled = isSettled
                $0.returns = 0
            }
        case .erased(let number):
            change(number) { $0.isErased = true }
        case .erasedOutsideJournal:
            .nothing
        }
    }
}
