/// Which orders a list is to show. An order must meet every condition that is set.
public struct OrderFilter: Sendable {
    /// The first or last moment of a period.
    public enum Bound: Sendable, LosslessStringConvertible {
        /// A whole day in the shop's time zone.
        case day(Day)
        /// An exact second.
        case instant(Timestamp)

        /// Reads a day or an RFC 3339 instant.
        public init?(_ text: String) {
            guard let bound = Day(text).map(Self.day) ?? Timestamp(text).map(Self.instant) else { return nil }
            self = bound
        }

        /// The day or the instant as the protocol writes it.
        public var description: String {
            switch self {
            case .day(let day): day.description
            case .instant(let instant): instant.description
            }
        }
    }

    /// Any of these. An empty list means any status.
    public var statuses: [OrderStatus]
    /// Placed at or after this.
    public var since: Bound?
    /// Placed at or before this.
    public var until: Bound?
    /// Due on this day.
    public var dueDate: Day?
    /// Words that must each be part of the customer's details or an item's name, ignoring case, accents and spaces.
    /// A phone number is compared by its digits.
    public var search: String?

    /// Due on a day before this one.
    public var dueBefore: Day?
    /// Handed over in this way.
    public var handover: Handover?
    /// Whether something must still be owed on it.
    public var isUnpaid = false
    /// Whether the shop must owe something on it.
    public var isOverpaid = false
    /// Whether the list starts with the newest order, and goes by falling number.
    public var isNewestFirst = false

    /// With no arguments, a filter that every order meets.
    public init(
        statuses: [OrderStatus] = [], since: Bound? = nil, until: Bound? = nil, dueDate: Day? = nil,
        search: String? = nil
    ) {
        self.statuses = statuses
        self.since = since
        self.until = until
        self.dueDate = dueDate
        self.search = search
    }
}
