/// One item as a caller sent it, or the cakes of a flat order.
package struct ItemForm: Equatable, Sendable {
    package enum Flag: Sendable {
        case specialRequest, frosting, sprinkles
    }

    package static let mostExtras = 10

    package var flavor: FlavorChoice?
    /// A second spelling of the flavor, as in `"type": 2, "flavor": "Chocolate"`. Only the menu can say if they agree.
    package var flavorAgain: FlavorChoice?
    package var quantity: Int?
    /// Nil if none were sent. In an amendment, an empty list takes the extras off.
    package var statedExtras: [String]?
    /// These three are a product's.
    package var product: String?
    package var choices: [OrderItem.Choice] = []
    package var message: String?
    /// These four are a custom item's.
    package var allergens: [String] = []
    package var name: String?
    package var unitCents: Int?
    package var taxClass: String?
    private var specialRequest: Bool?
    private var frosting: Bool?
    private var sprinkles: Bool?

    package init() {}

    package init(_ item: OrderItem) {
        flavor = item.flavor.map(FlavorChoice.name)
        quantity = item.quantity
        extras = item.extras
        frosting = item.extraFrosting
        sprinkles = item.addSprinkles
        product = item.product
        choices = item.choices
        message = item.message
        guard item.isCustom else { return }
        allergens = item.allergens
        name = item.title
        unitCents = item.unitCents
        taxClass = item.taxClass
    }

    /// The flag as it was sent.
    package subscript(flag: Flag) -> Bool? {
        get {
            switch flag {
            case .specialRequest: specialRequest
            case .frosting: frosting
            case .sprinkles: sprinkles
            }
        }
        set {
            switch flag {
            case .specialRequest: specialRequest = newValue
            case .frosting: frosting = newValue
            case .sprinkles: sprinkles = newValue
            }
        }
    }

    package var extras: [String] {
        get { statedExtras ?? [] }
        set { statedExtras = newValue }
    }

    package var isCustom: Bool { flavor == nil && product == nil && (name != nil || unitCents != nil) }

    package var hasFrosting: Bool { frosting == true && specialRequest != false }

    package var hasSprinkles: Bool { sprinkles == true && specialRequest != false }

    package var hasSpecialRequest: Bool { specialRequest ?? (hasFrosting || hasSprinkles) }

    /// The flat fields that were sent.
    package var statedFields: [OrderField] {
        let isStated: KeyValuePairs<OrderField, Bool> = [
            .type: flavor != nil, .quantity: quantity != nil, .specialRequestEnabled: specialRequest != nil,
            .extraFrosting: frosting != nil, .addSprinkles: sprinkles != nil, .extras: statedExtras != nil,
        ]
        return isStated.filter(\.value).map(\.key)
    }

    /// This item with the flat fields of an amendment in place of its own.
    package func changed(by changes: ItemForm) -> ItemForm {
        var item = self
        if changes.flavor != nil {
            item.flavor = changes.flavor
            item.flavorAgain = changes.flavorAgain
        }
        item.quantity = changes.quantity ?? quantity
        item.extras = changes.statedExtras ?? extras
        for flag in [Flag.specialRequest, .frosting, .sprinkles] { item[flag] = changes[flag] ?? self[flag] }
        return item
    }
}
