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
