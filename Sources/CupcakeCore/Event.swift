/// Something that happened. The shop's state is its events, applied in order.
package enum Event: Sendable {
    case placed(Placement)
    case updated(number: Int, status: OrderStatus)
    case claimed(Claim)
    case leaseEnded(number: Int, LeaseEnd)
    case erased(number: Int)
    /// Order numbers up to this one may have been given out, and must not be again.
    case skipped(through: Int)
    case soldOut(flavor: String, Bool)
    case favorite(FavoriteChange)
    case sandwich(SandwichChange)

    /// The order that it moves, and to which status.
    package var statusChange: (number: Int, status: OrderStatus)? {
        switch self {
        case .updated(let number, let status): (number, status)
        case .claimed(let claim): (claim.number, .preparing)
        case .leaseEnded(let number, let end): (number, end.status)
        case .placed, .erased, .skipped, .soldOut, .favorite, .sandwich: nil
        }
    }
}

/// An order as it was placed, with what it takes to recognise a retry. A class, since it is large and passed on often.
package final class Placement: Sendable {
    package let order: Order
    package let key: Token?
    /// The day in the shop's time zone.
    package let day: Day
    /// Whether the caller gave these, rather than getting the defaults.
    package let statedCountry: Bool
    package let statedDueDate: Bool

    package init(order: consuming Order, key: Token?, day: Day, statedCountry: Bool, statedDueDate: Bool) {
        self.order = order
        self.key = key
        self.day = day
        self.statedCountry = statedCountry
        self.statedDueDate = statedDueDate
    }

    /// The same, with what has become of the order since.
    package func updated(to status: OrderStatus, erased: Bool = false) -> Placement {
        guard status != order.status || erased else { return self }
        var order = order
        order.status = status
        if erased { order.erase() }
        return Placement(order: order, key: key, day: day, statedCountry: statedCountry, statedDueDate: statedDueDate)
    }
}

/// Something that subscribers follow. Each topic numbers its own changes.
package enum Topic: Hashable, Sendable {
    case orders, sandwiches
    case favorites(user: String)
}

/// What subscribers are told of an event.
package enum Change: Equatable, Sendable {
    case order(OrderSummary, isNew: Bool)
    case favorite(FavoriteChange)
    case sandwich(SandwichChange)

    package var topic: Topic {
        switch self {
        case .order: .orders
        case .favorite(let change): .favorites(user: change.user)
        case .sandwich: .sandwiches
        }
    }
}
