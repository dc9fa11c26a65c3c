import CupcakeProtocol
import CupcakeValues

/// One page of the books' entries.
public struct EntryPage: Sendable {
    /// By day. It can be empty although more pages follow.
    public let entries: [BookEntry]
    /// What to pass as `after` for the next page, or nil if this is the last.
    public let next: Int?
}

extension Call where Value == [DaySales] {
    /// Gets each day's sales, with an order counted when it is placed. For staff.
    public static func report(since: Day? = nil, until: Day? = nil) -> Call {
        Call(GetReport(since: since, until: until, by: .placed), value: \.days)
    }
}

extension Call where Value == Report {
    /// Gets the books of a period by day, flavor, tax and payment method, with their totals. For staff.
    public static func books(since: Day? = nil, until: Day? = nil, by basis: BookBasis = .placed) -> Call {
        Call(GetReport(since: since, until: until, by: basis)) { $0 }
    }

    /// Gets the same as `books`, by the day placed or due.
    public static func takings(since: Day? = nil, until: Day? = nil, by basis: Report.Basis = .placed) -> Call {
        books(since: since, until: until, by: basis == .due ? .due : .placed)
    }
}

extension Call where Value == EntryPage {
    /// Lists the entries that add up to the books of a period, by `placed` or `paid`. No `kinds` means all. For staff.
    public static func entries(
        since: Day? = nil, until: Day? = nil, by basis: BookBasis = .placed, kinds: [BookEntry.Kind] = [],
        after: Int? = nil, limit: Int? = nil
    ) -> Call {
        var list = ListEntries(since: since, until: until, by: basis)
        (list.kinds, list.after, list.limit) = (kinds, after, limit)
        return Call(list) { EntryPage(entries: $0.entries, next: $0.next) }
    }
}
