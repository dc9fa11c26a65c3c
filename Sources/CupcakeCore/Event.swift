/// Something that happened. The shop's state is its events, applied in order.
package enum Event: Sendable {
    case order(OrderEvent)
    case kitchen(KitchenEvent)
    case stock(StockEvent)
    case favorite(FavoritesEvent)
    case sandwich(SandwichChange)
    case consumer(ConsumerEvent)
    case settings(SettingsEvent)
    case staff(StaffEvent)
    case cards(CardsEvent)

    /// The order that it is about.
    package var orderNumber: Int? {
        switch self {
        case .order(let event): event.number
        case .kitchen(let event): event.number
        case .stock, .favorite, .sandwich, .consumer, .settings, .staff, .cards: nil
        }
    }
}
