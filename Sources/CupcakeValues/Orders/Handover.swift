import JSON

/// How an order reaches its customer.
public enum Handover: String, CaseIterable, Sendable {
    /// The shop takes it to an address.
    case delivery
    /// The customer collects it.
    case pickup
}

extension Handover: JSONReadable {
    package init?(json: JSON) { self.init(rawValue: json.string?.lowercased() ?? "") }
}

/// A span of time in which orders are handed over.
public struct Slot: Equatable, Sendable {
    /// Its day.
    public let day: Day
    /// Its start, by which an order names it.
    public let from: TimeOfDay
    /// Its end.
    public let until: TimeOfDay
    /// How many more orders it can take, or nil if it has no limit.
    public let free: Int?

    package init(day: Day, from: TimeOfDay, until: TimeOfDay, free: Int?) {
        self.day = day
        self.from = from
        self.until = until
        self.free = free
    }

    /// Whether it can take another order.
    public var hasRoom: Bool { free != 0 }
}
