import CupcakeCore
import JSON

/// Events as the journal stores them. Stored data outlives this code, so a member's meaning never changes.
///
/// A feature lists its records' names in an enum, and switches over that to read them. So within a feature, a record
/// that can be written but not read does not compile. A new feature needs its line in `init(record:)`, and names that no
/// other feature has.
extension Event {
    /// Nil for what this version cannot have written. Replay needs no customer's details, and is faster
    /// `withDetails: false`.
    package init?(record: JSON, withDetails: Bool = true) {
        guard let name = record["event"]?.string else { return nil }
        let change = name == "sandwich" ? record["change"] : nil
        let event: Event? =
            if let name = OrderEvent.Name(rawValue: name) {
                OrderEvent(record: record, named: name, withDetails: withDetails).map(Event.order)
            } else if let name = KitchenEvent.Name(rawValue: name) {
                KitchenEvent(record: record, named: name).map(Event.kitchen)
            } else if let name = StockEvent.Name(rawValue: name) {
                StockEvent(record: record, named: name).map(Event.stock)
            } else if let name = ConsumerEvent.Name(rawValue: name) {
                ConsumerEvent(record: record, named: name).map(Event.consumer)
            } else if let name = FavoritesEvent.Name(rawValue: name) {
                FavoritesEvent(record: record, named: name).map(Event.favorite)
            } else if let name = SettingsEvent.Name(rawValue: name) {
                SettingsEvent(record: record, named: name, withDetails: withDetails).map(Event.settings)
            } else if let name = StaffEvent.Name(rawValue: name) {
                StaffEvent(record: record, named: name).map(Event.staff)
            } else if let name = CardsEvent.Name(rawValue: name) {
                CardsEvent(record: record, named: name).map(Event.cards)
            } else {
                change.flatMap(SandwichChange.init(json:)).map(Event.sandwich)
            }
        guard let event else { return nil }
        self = event
    }

    package func writeRecord(to writer: inout JSONWriter) {
        switch self {
        case .order(let event): event.writeRecord(to: &writer)
        case .kitchen(let event): event.writeRecord(to: &writer)
        case .stock(let event): event.writeRecord(to: &writer)
        case .consumer(let event): event.writeRecord(to: &writer)
        case .favorite(let event): event.writeRecord(to: &writer)
        case .settings(let event): event.writeRecord(to: &writer)
        case .staff(let event): event.writeRecord(to: &writer)
        case .cards(let event): event.writeRecord(to: &writer)
        case .sandwich(let change):
            writer.member("event", "sandwich")
            writer.object("change", change.writeMembers)
        }
    }
}

extension JSONWriter {
    /// Writes a record's `event`.
    mutating func event(_ name: some RawRepresentable<String>) { member("event", name.rawValue) }
}

extension JSON {
    /// A record's `number`, if it is one that an order can have.
    var orderNumber: Int? { self["number"]?.int.flatMap { OrderBook.canHold(number: $0) ? $0 : nil } }
}
