/// Some cakes of one flavor with the same extras, or a custom item that staff have priced.
///
/// Every amount is in the currency's smallest unit.
public struct OrderItem: Equatable, Sendable {
    /// What reports and the feed call any custom item, since its own name is personal.
    public static let customTitle = "Custom"

    /// The flavor's name, or nil for a custom item.
    public package(set) var flavor: String?
    /// A custom item's name. Nil for a flavor, and once the order is erased.
    public package(set) var name: String?
    /// How many.
    public package(set) var quantity = 0
    /// Whether every cake gets extra frosting.
    public package(set) var extraFrosting = false
    /// Whether every cake gets sprinkles.
    public package(set) var addSprinkles = false
    /// The names of the shop's own extras that every cake gets.
    public package(set) var extras: [String] = []
    /// The tax class that staff gave a custom item.
    public package(set) var taxClass: String?
    /// The price of one, with its extras.
    public package(set) var unitCents = 0
    /// The price of them all before any discount, with the flavor's surcharge if this is its first item.
    public package(set) var totalCents = 0
    /// Its share of the order's discount.
    public package(set) var discountCents = 0

    package init() {}

    /// The flavor, or the custom item's name.
    public var title: String { flavor ?? name ?? Self.customTitle }

    /// The title without anything personal.
    package var publicTitle: String { flavor ?? Self.customTitle }

    /// Everything that is added to the cakes: `frosting`, `sprinkles` and the shop's own extras.
    public var toppings: [String] {
        var names = extras
        if addSprinkles { names.insert("sprinkles", at: 0) }
        if extraFrosting { names.insert("frosting", at: 0) }
        return names
    }
}
