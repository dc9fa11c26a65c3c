/// What the shop and a customer agree on: what is ordered, for when, for whom and at what price. A quote is this alone.
package struct OrderTerms: Equatable, Sendable {
    package var items: [AgreedItem] = []
    package var customer = CustomerDetails()
    package var handover = Handover.delivery
    package var dueDate = Day(index: 0)
    package var slot: TimeOfDay?
    package var currency = ""
    /// The discount that staff gave.
    package var discount: Discount?
    /// The discount for quantity that it has reached. Its `from` is 0 in a record of format 2, which does not say.
    package var quantityDiscount: Menu.QuantityDiscount?
    /// Nil if the fee is taxed as the items are.
    package var deliveryTaxRates: [TaxRate]?
    package var totals = Totals()
    /// Whether staff arranged something that the customer may not change: a discount, a custom item or an override.
    /// A payment closes an order to its customer too, but is no part of the terms.
    package var isStaffOnly = false
    package var isWalkIn = false
    /// What these terms made the order wait for. Its progress tells whether it still does.
    package var prepayment: Prepayment?

    package init() {}

    var quantity: Int { items.reduce(0) { $0 + $1.quantity } }

    /// Products and custom items are not cakes.
    var cakeCount: Int { items.reduce(0) { $0 + ($1.flavor == nil ? 0 : $1.quantity) } }

    func checkTotal(is expected: Int?) throws(Refusal) {
        guard let expected, expected != totals.totalCents else { return }
        let total = "\(totals.totalCents) cents (\(Currency(currency).display(totals.totalCents)))"
        throw Refusal(.conflict, "the total is \(total), not the \(expected) expected; get a new quote")
    }
}
