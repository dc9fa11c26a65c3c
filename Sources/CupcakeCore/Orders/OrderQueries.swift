extension OrderBook {
    /// The most entries that one scan looks at, so that it cannot hold up other requests.
    private static let longestScan = 50_000

    /// The orders that may meet the filter, as far as memory can tell, in the filter's order. `after` is where the last
    /// scan ended, or 0. `last` is where this one ends, or nil if no further order can meet the filter.
    package func scan(_ filter: OrderFilter, after: Int, limit: Int) -> (
        candidates: [(number: Int, progress: OrderProgress)], last: Int?
    ) {
        let firstDay = filter.since?.dayIndex(margin: -1) ?? .min
        let lastDay = filter.until?.dayIndex(margin: 1) ?? .max
        guard firstDay <= lastDay, let dueDays = filter.dueDays,
            filter.statuses.isEmpty || filter.statuses.contains(where: { counts[$0] > 0 }),
            let span = spans.numbers(placed: firstDay...lastDay, due: dueDays)
        else { return ([], nil) }

        var (lowest, highest) = (span.lowerBound, min(span.upperBound, lastNumber))
        if !filter.isNewestFirst {
            lowest = max(lowest, min(after, highest) + 1)
        } else if after > 0 {
            highest = min(highest, after - 1)
        }
        let numbers =
            filter.isNewestFirst
            ? stride(from: highest, through: lowest, by: -1) : stride(from: lowest, through: highest, by: 1)
        var candidates: [(number: Int, progress: OrderProgress)] = []
        var last: Int?
        for (scanned, number) in numbers.enumerated() {
            guard scanned < Self.longestScan, candidates.count < limit else { return (candidates, last) }
            last = number
            let entry = entries[number - 1]
            guard entry.exists, (firstDay...lastDay).contains(Int(entry.placed)), dueDays.contains(Int(entry.due)),
                filter.statuses.isEmpty || filter.statuses.contains(entry.status),
                filter.handover == nil || filter.handover == entry.slot.handover,
                !filter.isUnpaid || balance(of: entry) > 0, !filter.isOverpaid || balance(of: entry) < 0
            else { continue }
            candidates.append((number, progress(of: entry)))
        }
        return (candidates, nil)
    }

    private func balance(of entry: Entry) -> Int {
        entry.standing.balanceCents(for: sales[entry.sale])
    }
}

extension OrderFilter {
    /// The indexes of the days that an order may be due on, or nil if `dueDate` and `dueBefore` leave none.
    fileprivate var dueDays: ClosedRange<Int>? {
        let first = dueDate?.index ?? .min
        let last = min(dueDate?.index ?? .max, dueBefore.map { $0.index - 1 } ?? .max)
        return first <= last ? first...last : nil
    }

    /// The part of the filter that memory cannot decide, as a test of the stored order.
    package func storedOrderTest() -> @Sendable (Order) -> Bool {
        { [since, until, search = OrderSearch(search ?? "")] order in
            if case .instant(let start) = since, order.placedAt < start { return false }
            if case .instant(let end) = until, order.placedAt > end { return false }
            return search.finds(order)
        }
    }
}

extension OrderFilter.Bound {
    /// The book knows only the shop's days, and an instant may fall on the day before or after its UTC day.
    fileprivate func dayIndex(margin: Int) -> Int {
        switch self {
        case .day(let day): day.index
        case .instant(let instant): instant.utcDay.index + margin
        }
    }
}
