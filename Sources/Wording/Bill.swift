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
            /// A credit, a payment, a refund, a void or a cancellation. These rows and the total add up to the balance.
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
        /// Lines to show under the label: an item's message and its allergens.
        package let notes: [String]
    }

    package private(set) var rows: [Row] = []
    private let currency: String

    /// The bill of a quote.
    package init(items: [OrderItem], totals: Totals, currency: String) {
        self.currency = currency
        for item in items {
            let cents = item.quantity &* item.unitCents
            let each = item.quantity > 1 ? " at \(money(item.unitCents, currency))" : ""
            add(.charge, item.inWords + each, cents, notes: item.notes)
            if item.totalCents != cents { add(.charge, "\(item.title) surcharge", item.totalCents &- cents) }
        }
        if totals.discountCents != 0 { add(.charge, "Discount", -totals.discountCents) }
        if totals.deliveryCents != 0 { add(.charge, "Delivery", totals.deliveryCents) }
        for tax in totals.taxes where !totals.taxIncluded { add(.charge, "\(tax.name) \(tax.percent)%", tax.taxCents) }
        add(.total, "Total", totals.totalCents)
        for tax in totals.taxes where totals.taxIncluded {
            add(.includedTax, "Includes \(tax.name) \(tax.percent)%", tax.taxCents)
        }
    }

    /// The bill of an order, followed by its credits, its payments and its balance. With none, the balance is optional.
    ///
    /// A payment's reference is staff's own note, so leave `showsReferences` off for what is sent to a customer.
    package init(_ order: Order, showsReferences: Bool = false, alwaysShowsBalance: Bool = false) {
        self.init(items: order.items, totals: order.totals, currency: order.currency)
        func label(_ verb: String, on day: Day, _ details: [String]) -> String {
            "\(verb) \(day)" + (details.isEmpty ? "" : " (\(details.joined(separator: ", ")))")
        }
        for credit in order.credits {
            add(.settlement, label("Credited", on: credit.day, order.lines(of: credit)), -credit.cents)
        }
        for payment in order.payments {
            let how = [payment.method, showsReferences ? payment.reference : nil].compactMap(\.self)
            let verb = order.isDeposit(payment) ? "Deposit paid" : payment.verb
            add(.settlement, label(verb, on: payment.day, how), -payment.cents)
        }
        guard
            alwaysShowsBalance || !order.payments.isEmpty || !order.credits.isEmpty || order.keptCents > 0
                || !order.cardNotes.isEmpty
        else { return }
        let unrecordedCents = order.costCents &- order.paidCents &- order.balanceCents
        if unrecordedCents != 0 { add(.settlement, "Paid (\(MethodTotal.unrecorded))", 0 &- unrecordedCents) }
        if order.status == .cancelled { add(.settlement, "Cancelled", -order.totalCents) }
        if order.keptCents > 0 { add(.settlement, "Kept on cancellation", order.keptCents) }
        let balance = order.balanceCents < 0 ? "To refund" : "To pay"
        add(.balance, balance, abs(order.balanceCents), notes: order.cardNotes)
    }

    private mutating func add(_ kind: Row.Kind, _ label: String, _ cents: Int, notes: [String] = []) {
        rows.append(Row(kind: kind, label: label, cents: cents, amount: money(cents, currency), notes: notes))
    }
}

extension Payment {
    /// Such as "Paid" or "Refund voided".
    package var verb: String {
        if card == .dispute { return cents < 0 ? "Lost in a dispute" : "Won back in a dispute" }
        if card == .refund, cents > 0 { return "Refund failed" }
        guard voids != nil else { return cents < 0 ? "Refunded" : "Paid" }
        return cents < 0 ? "Payment voided" : "Refund voided"
    }
}

extension Order {
    /// What its payments do not tell: what is pending or has failed at Stripe, and what was done there.
    package var cardNotes: [String] {
        cards.filter { $0.kind == .payment ? $0.state == .pending : $0.state != .succeeded || $0.isFromDashboard }
            .map(\.inWords)
    }

    /// Whether the payment was a part of the price, paid ahead. Two that pay it all on one day are a split payment.
    fileprivate func isDeposit(_ payment: Payment) -> Bool {
        let taken = payments.filter {
            $0.cents > 0 && !$0.isVoided && $0.voids == nil && $0.card ?? .payment == .payment
        }
        let paidByThen = taken.filter { $0.day <= payment.day }.map(\.cents).reduce(0, &+)
        return taken.contains(payment) && paidByThen < totalCents && (payment.day < dueDate || status != .delivered)
    }

    /// What a credit names, such as "6 Vanilla" and "delivery".
    fileprivate func lines(of credit: Credit) -> [String] {
        credit.items.filter { items.indices.contains($0.index) }.map { "\($0.quantity) \(items[$0.index].title)" }
            + (credit.includesDelivery ? ["delivery"] : [])
    }
}
