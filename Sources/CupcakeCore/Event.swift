import JSON

/// Something that happened. The shop's state is its events, applied in order.
///
/// The rarer cases are indirect here and in `Effect`, so that an order's event is small and cheap to pass on.
package enum Event: Sendable {
    case order(OrderEvent)
    indirect case kitchen(KitchenEvent)
    indirect case stock(StockEvent)
    indirect case favorite(FavoriteChange)
    indirect case sandwich(SandwichChange)
    indirect case consumer(ConsumerEvent)

    /// The order that it is about.
    package var orderNumber: Int? {
        switch self {
        case .order(let event): event.number
        case .kitchen(let event): event.number
        case .stock, .favorite, .sandwich, .consumer: nil
        }
    }
}

/// Events as the journal stores them. Stored data outlives this code, so a member's meaning never changes.
///
/// A feature lists its records' names in an enum, and switches over that to read them. So a record that can be written
/// but not read does not compile.
extension Event {
    /// Nil for what this version cannot have written. `withDetails` is as for `Placement`.
    package init?(record: JSON, withDetails: Bool = true) {
        guard let name = record["event"]?.string else { return nil }
        let change = name == "favorite" || name == "sandwich" ? record["change"] : nil
        let event: Event? =
            if let name = OrderEvent.Name(rawValue: name) {
                OrderEvent(record: record, named: name, withDetails: withDetails).map(Event.order)
            } else if let name = KitchenEvent.Name(rawValue: name) {
                KitchenEvent(record: record, named: name).map(Event.kitchen)
            } else if let name = StockEvent.Name(rawValue: name) {
                StockEvent(record: record, named: name).map(Event.stock)
            } else if let name = ConsumerEvent.Name(rawValue: name) {
                ConsumerEvent(record: record, named: name).map(Event.consumer)
            } else if name == "favorite" {
                change.flatMap(FavoriteChange.init(json:)).map(Event.favorite)
            } else {
                change.flatMap(SandwichChange.init(json:)).map(Event.sandwich)
            }
        guard let event else { return nil }
        self = event
    }

    /// The oldest format of the journal that can hold its record.
    package var format: Int {
        switch self {
        case .order(let event): event.format
        case .consumer: 2
        case .kitchen, .stock, .favorite, .sandwich: 1
        }
    }

    package func writeRecord(to writer: inout JSONWriter) {
        switch self {
        case .order(let event): event.writeRecord(to: &writer)
        case .kitchen(let event): event.writeRecord(to: &writer)
        case .stock(let event): event.writeRecord(to: &writer)
        case .consumer(let event): event.writeRecord(to: &writer)
        case .favorite(let change):
            writer.member("event", "favorite")
            writer.object("change", change.writeMembers)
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
