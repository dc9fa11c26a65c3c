import JSON

/// When the books count an order as a sale.
public enum BookBasis: String, CaseIterable, Sendable {
    /// For what it costs when it is placed, and then for each change on the day of that change.
    case placed
    /// For the part of its cost that has been paid, with that part of each tax.
    case paid
    /// As it now stands, on its due date. This is a forecast, and does change.
    case due
}

extension BookBasis: JSONReadable {}
