import CupcakeValues

/// One customer's unpaid orders. The shop keeps no accounts of customers, so any one of their orders stands for them.
package struct Statement: Sendable {
    package struct Row: Sendable {
        package let number: Int
        /// The day that it is, or was, due.
        package let day: String
        package let items: String
        package let cost: String
        package let paid: String
        package let balance: String
    }

    package let customer: String
    /// By number.
    package let orders: [Order]

    /// Finds the orders to choose a statement's from. Nil for an erased order, which is nobody's.
    package static func filter(for order: Order) -> OrderFilter? {
        guard !order.isErased else { return nil }
        var filter = OrderFilter(search: order.name)
        filter.isUnpaid = true
        return filter
    }

    /// A search finds other people's orders too, and those are left out.
    package init(for order: Order, among found: [Order]) {
        customer = order.name
        orders = found.filter { $0.balanceCents > 0 && $0.hasCustomer(of: order) }
    }

    package var rows: [Row] {
        orders.map { order in
            let items = order.items.map(\.inWords).joined(separator: ", ")
            return Row(
                number: order.number, day: order.dueDate.description,
                items: (order.status == .cancelled ? "Cancelled: " : "") + items,
                cost: money(order.costCents, order.currency),
                paid: money(order.costCents &- order.balanceCents, order.currency),
                balance: money(order.balanceCents, order.currency))
        }
    }

    /// What is owed, as one amount for each currency.
    package var totals: [String] {
        Dictionary(orders.map { ($0.currency, $0.balanceCents) }, uniquingKeysWith: &+).sorted { $0.key < $1.key }
            .map { money($0.value, $0.key) }
    }
}

extension Order {
    /// The names must be the same. Two people can share one, so if the orders both have a phone number, an email
    /// address or a street, then one of those must be the same too.
    package func hasCustomer(of other: Order) -> Bool {
        let comparable = Swift.zip(contacts, other.contacts).filter { !$0.isEmpty && !$1.isEmpty }
        return Text.searchable(name) == Text.searchable(other.name)
            && (comparable.isEmpty || comparable.contains { $0 == $1 })
    }

    private var contacts: [[UInt8]] {
        // The last digits are the same with and without the country's prefix.
        let digits = String((phone ?? "").filter(\.isNumber).suffix(8))
        return [digits, email ?? "", streetAddress].map(Text.searchable)
    }
}
