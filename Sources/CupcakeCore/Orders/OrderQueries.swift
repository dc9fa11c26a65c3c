/// Which orders a list is to show. An order must meet every condition that is set.
public struct OrderFilter: Sendable {
    /// One end of a period, itself included: a day in the daemon's time zone, or an instant.
    public enum Bound: Sendable, LosslessStringConvertible {
        case day(Day)
        case instant(Timestamp)

        public init?(_ text: String) {
            guard let bound = Day(text).map(Self.day) ?? Timestamp(text).map(Self.instant) else { return nil }
            self = bound
        }

        public var description: String {
            switch self {
            case .day(let day): day.description
            case .instant(let instant): instant.description
            }
        }

        /// The index knows only local days, and an instant's may be either side of its UTC day.
        fileprivate func dayIndex(margin: Int) -> Int {
            switch self {
            case .day(let day): day.index
            case .instant(let instant): instant.utcDay.index + margin
            }
        }
    }

    /// Any of these; none means any status.
    public var statuses: [OrderStatus]
    public var since: Bound?
    public var until: Bound?
    public var dueDate: Day?
    /// Part of the name, address, note or flavor, ignoring case and accents.
    public var search: String?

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

    var placedDays: (from: Int, through: Int) {
        (since?.dayIndex(margin: -1) ?? .min, until?.dayIndex(margin: 1) ?? .max)
    }

    /// The part of the filter that takes the stored order, which the index cannot decide.
    package func storedOrderTest() -> @Sendable (Order) -> Bool {
        let text = search.map(Text.folded)
        return { [since, until] order in
            if case .instant(let start) = since, order.placedAt < start { return false }
            if case .instant(let end) = until, order.placedAt > end { return false }
            return text.map(order.matches) ?? true
        }
    }
}

/// One day's orders in one currency.
public struct DaySales: Equatable, Sendable {
    public let day: Day
    public let currency: String
    public package(set) var orders = 0
    public package(set) var cakes = 0
    public package(set) var revenueCents = 0

    package init(day: Day, currency: String) {
        self.day = day
        self.currency = currency
    }
}

/// How many orders have each status.
package struct StatusCounts: Equatable, Sendable {
    private var counts = SIMD8<Int>()

    package init() {}

    package subscript(status: OrderStatus) -> Int {
        get { counts[Self.slot(status)] }
        set { counts[Self.slot(status)] = newValue }
    }

    private static func slot(_ status: OrderStatus) -> Int {
        switch status {
        case .accepted: 0
        case .preparing: 1
        case .ready: 2
        case .delivered: 3
        case .cancelled: 4
        }
    }
}
