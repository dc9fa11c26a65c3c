/// An order's fields, under the names that replies and faults use.
package enum OrderField: String, CaseIterable, Sendable {
    case type, quantity, specialRequestEnabled, extraFrosting, addSprinkles
    case name, streetAddress, city, zip, country, note, dueDate
}

/// An order as a caller sent it: read and cleaned, but not yet held against the menu, and with no default filled in.
package struct OrderForm: Equatable, Sendable {
    package var flavor: FlavorChoice?
    /// A second spelling of the flavor, as in `"type": 2, "flavor": "Chocolate"`. Only the menu can say if they agree.
    package var flavorAgain: FlavorChoice?
    package var quantity: Int?
    package var specialRequestEnabled: Bool?
    package var extraFrosting: Bool?
    package var addSprinkles: Bool?
    package var name: String?
    package var streetAddress: String?
    package var city: String?
    package var zip: String?
    package var country: String?
    package var note: String?
    package var dueDate: Day?
    /// What could not be read.
    package var faults: [FieldFault] = []

    package init() {}

    package var hasFrosting: Bool { extraFrosting == true && specialRequestEnabled != false }

    package var hasSprinkles: Bool { addSprinkles == true && specialRequestEnabled != false }

    package var hasSpecialRequest: Bool { specialRequestEnabled ?? (hasFrosting || hasSprinkles) }

    /// Whether this is the form that was placed, whatever has become of the menu and the defaults since.
    package func repeats(_ placement: Placement) -> Bool {
        let order = placement.order
        let sameCakes =
            flavor?.means(index: order.type, name: order.flavor) == true
            && flavorAgain?.means(index: order.type, name: order.flavor) != false
            && quantity == order.quantity && hasSpecialRequest == order.specialRequestEnabled
            && hasFrosting == order.extraFrosting && hasSprinkles == order.addSprinkles
            && dueDate == (placement.statedDueDate ? order.dueDate : nil)
        guard sameCakes, !order.isErased else { return sameCakes }
        return name == order.name && streetAddress == order.streetAddress && city ?? "" == order.city
            && (order.country == nil ? zip : zip?.uppercased()) ?? "" == order.zip && note == order.note
            && country == (placement.statedCountry ? order.country : nil)
    }
}
