import CupcakeValues

/// How an order's total comes about, row by row. Terminals, mail and pages differ only in how they lay it out.
package struct Bill: Sendable {
    package struct Row: Equatable, Sendable {
        package enum Kind: String, Sendable {
            /// An item, the discount, the fee for delivery or an added tax. These rows add up to the total.
            case charge
            case total
            /// A tax that the charges already include.
            case includedTax
            /// A payment, a refund or a cancellation. These rows and the total add up to the balance.
            case settlement
            /// What is left to pay or to refund. The amount is never negative.
            case balance
        }

        package let kind: Kind
        /// Such as "6 Vanilla with frosting at £3.50". A custom item's name in it is text that staff typed.
        package let label: String
        package let cents: Int
        /// Such as "£21.00".
        package let amount: String
    }

    package private(set) var rows: [Row] = []
    private let currency: String

    /// The bill of a quote.
    package init(items: [OrderItem], totals: Totals, currency: String) {
        self.currency = currency
        for item in items {
            let cakesCents = item.quantity &* item.unitCents
            add(.charge, item.inWords + (item.quantity > 1 ? " at \(money(item.unitCents, currency))" : ""), cakesCents)
            if item.totalCents != cakesCents { add(.charge, "\(item.title) surcharge", item.totalCents &- cakesCents) }
        }
        if totals.discountCents != 0 { add(.charge, "Discount", -totals.discountCents) }
        if totals.deliveryCents != 0 { add(.charge, "Delivery", totals.deliveryCents) }
        for tax in totals.taxes where !totals.taxIncluded { add(.charge, "\(tax.name) \(tax.percent)%", tax.taxCents) }
        add(.total, "Total", totals.totalCents)
        for tax in totals.taxes where totals.taxIncluded {
            add(.includedTax, "Includes \(tax.name) \(tax.percent)%", tax.taxCents)
        }
    }

    /// The bill of an order, followed by its payments and its balance. Without payments the balance is optional.
    ///
    /// A payment's reference is staff's own note, so leave `showsReferences` off for what is sent to a customer.
    package init(_ order: Order, showsReferences: Bool = false, alwaysShowsBalance: Bool = false) {
        self.init(items: order.items, totals: order.totals, currency: order.currency)
        for payment in order.payments {
            let how = [payment.method, showsReferences ? payment.reference : nil].compactMap(\.self)
            let verb = payment.cents < 0 ? "Refunded" : "Paid"
            add(.settlement, "\(verb) \(payment.day) (\(how.joined(separator: ", ")))", -payment.cents)
        }
        guard alwaysShowsBalance || !order.payments.isEmpty else { return }
        if order.status == .cancelled { add(.settlement, "Cancelled", -order.totalCents) }
        add(.balance, order.balanceCents < 0 ? "To refund" : "To pay", abs(order.balanceCents))
    }

    private mutating func add(_ kind: Row.Kind, _ label: String, _ cents: Int) {
        rows.append(Row(kind: kind, label: label, cents: cents, amount: money(cents, currency)))
    }
}

extension OrderItem {
    /// Such as "6 Vanilla with frosting and sprinkles".
    package var inWords: String { "\(quantity) \(title)" + (toppings.isEmpty ? "" : " with " + listed(toppings)) }
}
