/// Some cakes of one flavor with the same extras, some of one product, or a custom item that staff have priced.
///
/// Every amount is in the currency's smallest unit.
public struct OrderItem: Equatable, Sendable {
    /// What was chosen for one of a product's options.
    public struct Choice: Equatable, Sendable {
        /// Such as `Size`.
        public let option: String
        /// Such as `8 inch`.
        public let name: String

        /// The choice of this name for the option.
        public init(option: String, name: String) {
            self.option = option
            self.name = name
        }
    }

    /// What reports and the feed call any custom item, since its own name is personal.
    public static let customTitle = "Custom"

    /// The flavor's name. Nil unless the item is cakes.
    public package(set) var flavor: String?
    /// The product's name. Nil unless the item is one.
    public package(set) var product: String?
    /// A product's choices, in the menu's order.
    public package(set) var choices: [Choice]
    /// What is to be piped on a product. Nil once the order is erased.
    public package(set) var message: String?
    /// What it contained when it was sold, with its toppings and choices.
    public package(set) var allergens: [String]
    /// A custom item's name. Nil for anything on the menu, and once the order is erased.
    public package(set) var name: String?
    /// How many.
    public package(set) var quantity: Int
    /// Whether every cake gets extra frosting.
    public package(set) var extraFrosting: Bool
    /// Whether every cake gets sprinkles.
    public package(set) var addSprinkles: Bool
    /// The names of the shop's own extras that every cake gets.
    public package(set) var extras: [String]
    /// The tax class that staff gave a custom item.
    public package(set) var taxClass: String?
    /// The price of one, with its extras.
    public package(set) var unitCents: Int
    /// The price of them all before any discount, with the flavor's surcharge if this is its first item.
    public package(set) var totalCents: Int
    /// Its share of the order's discount.
    public package(set) var discountCents: Int

    package init(
        flavor: String? = nil, product: String? = nil, choices: [Choice] = [], message: String? = nil,
        allergens: [String] = [], name: String? = nil, quantity: Int = 0, extraFrosting: Bool = false,
        addSprinkles: Bool = false, extras: [String] = [], taxClass: String? = nil, unitCents: Int = 0,
        totalCents: Int = 0, discountCents: Int = 0
    ) {
        self.flavor = flavor
        self.product = product
        self.choices = choices
        self.message = message
        self.allergens = allergens
        self.name = name
        self.quantity = quantity
        self.extraFrosting = extraFrosting
        self.addSprinkles = addSprinkles
        self.extras = extras
        self.taxClass = taxClass
        self.unitCents = unitCents
        self.totalCents = totalCents
        self.discountCents = discountCents
    }

    /// The flavor, the product with its choices in brackets, or the custom item's name.
    public var title: String { name ?? publicTitle }

    /// The title without anything personal.
    package var publicTitle: String {
        guard let product else { return flavor ?? Self.customTitle }
        return choices.isEmpty ? product : "\(product) (\(choices.map(\.name).joined(separator: ", ")))"
    }

    /// The flavor's name or the product's. Nil for a custom item.
    package var menuName: String? { flavor ?? product }

    package var isCustom: Bool { flavor == nil && product == nil }

    /// Everything that is added to the cakes: `frosting`, `sprinkles` and the shop's own extras.
    public var toppings: [String] {
        var names: [String] = []
        forEachTopping { names.append($0) }
        return names
    }

    func forEachTopping(_ take: (String) -> Void) {
        if extraFrosting { take("frosting") }
        if addSprinkles { take("sprinkles") }
        for name in extras { take(name) }
    }
}
