/// One item with the prices and tax rates that it was ordered at, which an amendment goes by after the menu has changed.
package struct AgreedItem: Equatable, Sendable {
    /// Nil unless the item is cakes.
    package var flavor: String?
    package var product: AgreedProduct?
    /// The index that the flavor had on the menu.
    package var flavorIndex = 0
    /// A custom item's name, which is personal.
    package var name: String?
    /// The class that staff gave a custom item.
    package var taxClass: String?
    package var quantity = 0
    package var hasSpecialRequest = false
    /// The price of one, without toppings or choices.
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
    package var allergens: [String] = []

    package init() {}

    /// The flavor's name or the product's. Nil for a custom item.
    var menuName: String? { flavor ?? product?.name }

    var isCustom: Bool { flavor == nil && product == nil }

    var unitCents: Int {
        let choices = product?.choices.reduce(0) { $0 + $1.cents } ?? 0
        return extras.reduce(cakeCents + choices + (frostingCents ?? 0) + (sprinklesCents ?? 0)) { $0 + $1.cents }
    }

    /// Before the discount.
    package var totalCents: Int { quantity * unitCents + surchargeCents }

    var discountedCents: Int { totalCents - discountCents }
}

/// What an item of a product has that other items do not.
package struct AgreedProduct: Equatable, Sendable {
    package struct Choice: Equatable, Sendable {
        package let option: String
        package let name: String
        package let cents: Int

        package init(option: String, name: String, cents: Int) {
            self.option = option
            self.name = name
            self.cents = cents
        }

        func isNamed(by asked: OrderItem.Choice) -> Bool {
            Text.folded(asked.option) == Text.folded(option) && Text.folded(asked.name) == Text.folded(name)
        }
    }

    package let name: String
    package var choices: [Choice] = []
    /// It is personal.
    package var message: String?

    package init(name: String) { self.name = name }

    func isNamed(by form: ItemForm) -> Bool { form.product.map(Text.folded) == Text.folded(name) }

    func hasChoices(of form: ItemForm) -> Bool {
        form.choices.count == choices.count && choices.allSatisfy { form.choices.contains(where: $0.isNamed) }
    }
}
