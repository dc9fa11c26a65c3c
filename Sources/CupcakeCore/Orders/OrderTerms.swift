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

    package init() {}

    var quantity: Int { items.reduce(0) { $0 + $1.quantity } }

    /// The cakes that count towards a discount for quantity.
    var menuQuantity: Int { items.reduce(0) { $0 + ($1.flavor == nil ? 0 : $1.quantity) } }

    func checkTotal(is expected: Int?) throws(Refusal) {
        guard let expected, expected != totals.totalCents else { return }
        let total = "\(totals.totalCents) cents (\(Currency(currency).display(totals.totalCents)))"
        throw Refusal(.conflict, "the total is \(total), not the \(expected) expected; get a new quote")
    }
}

/// One item with the prices and tax rates that it was ordered at, which an amendment goes by after the menu has changed.
package struct AgreedItem: Equatable, Sendable {
    /// Nil for a custom item.
    package var flavor: String?
    /// The index that the flavor had on the menu.
    package var flavorIndex = 0
    /// A custom item's name, which is personal.
    package var name: String?
    /// The class that staff gave a custom item.
    package var taxClass: String?
    package var quantity = 0
    package var hasSpecialRequest = false
    /// The price of one, without toppings.
    package var cakeCents = 0
    /// The price of each topping on one cake, or nil if that topping was not ordered.
    package var frostingCents: Int?
    package var sprinklesCents: Int?
    package var extras: [Menu.Extra] = []
    /// Once for the item, not for each cake.
    package var surchargeCents = 0
    /// The item's share of the order's discount.
    package var discountCents = 0
    package var taxRates: [TaxRate] = []

    package init() {}

    var unitCents: Int { extras.reduce(cakeCents + (frostingCents ?? 0) + (sprinklesCents ?? 0)) { $0 + $1.cents } }

    /// Before the discount.
    package var totalCents: Int { quantity * unitCents + surchargeCents }

    var discountedCents: Int { totalCents - discountCents }
}
