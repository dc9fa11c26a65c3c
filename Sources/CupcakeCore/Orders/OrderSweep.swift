extension Shop {
    /// The most entries that one sweep looks at, and the most orders that it finds.
    private static let sweep = (entries: 20_000, orders: 100)

    /// The orders after a number that `eraseAfterDays` asks to erase. `last` is the last number looked at, or nil at the end
    /// of the book.
    package func ordersToErase(after first: Int, at now: Moment) -> (numbers: [Int], last: Int?) {
        guard let days = rules.eraseAfterDays else { return ([], nil) }
        var (numbers, number) = ([Int](), first)
        while number < min(orders.lastNumber, first + Self.sweep.entries), numbers.count < Self.sweep.orders {
            number += 1
            guard let entry = orders[number], !entry.status.isOpen, !entry.isErased,
                Int(entry.due) + days <= now.today.index,
                entry.standing.balanceCents(for: orders.sales[entry.sale]) == 0
            else { continue }
            numbers.append(number)
        }
        return (numbers, number < orders.lastNumber ? number : nil)
    }
}
