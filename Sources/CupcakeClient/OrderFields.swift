import CupcakeValues
import JSON

/// One item of an order to place.
public struct NewItem: Equatable, Sendable {
    package let form: ItemForm

    /// Some cakes of one flavor. `flavor` and `extras` are names from the menu, in any case.
    public init(
        flavor: String, quantity: Int, extraFrosting: Bool = false, addSprinkles: Bool = false, extras: [String] = []
    ) {
        var form = ItemForm()
        form.flavor = .name(flavor)
        form.quantity = quantity
        form[.frosting] = extraFrosting
        form[.sprinkles] = addSprinkles
        form.extras = extras
        self.form = form
    }

    /// Some of a product. `choices` has a choice for each of its options, as in `["Size": "8 inch"]`.
    public init(product: String, quantity: Int, choices: [String: String] = [:], message: String? = nil) {
        var form = ItemForm()
        form.product = product
        form.quantity = quantity
        // They are sorted so that the same item makes the same request in every run.
        form.choices = choices.sorted { $0.key < $1.key }.map { OrderItem.Choice(option: $0.key, name: $0.value) }
        form.message = message
        self.form = form
    }

    /// Something that is not on the menu, at a price that staff set.
    public init(custom name: String, quantity: Int, unitCents: Int, taxClass: String? = nil) {
        self.init(custom: name, quantity: quantity, unitCents: unitCents, taxClass: taxClass, allergens: [])
    }

    /// Something that is not on the menu, with what it contains that people may be allergic to.
    public init(custom name: String, quantity: Int, unitCents: Int, taxClass: String? = nil, allergens: [String]) {
        var form = ItemForm()
        form.allergens = allergens
        form.name = name
        form.quantity = quantity
        form.unitCents = unitCents
        form.taxClass = taxClass
        self.form = form
    }

    /// An item as a person typed it. It may lack its flavor or its quantity, for the daemon to say so.
    package init(typed form: ItemForm) { self.form = form }

    /// An item as an order has it, to be kept when that order's items are amended.
    public init(_ item: OrderItem) { form = ItemForm(item) }
}

extension ItemForm {
    /// Writes the item's members for a request, or those of a flat order.
    package func writeMembers(to writer: inout JSONWriter) {
        for choice in [flavor, flavorAgain] {
            if case .index(let index) = choice { writer.member("type", index) }
            if case .name(let name) = choice { writer.member("flavor", name) }
        }
        let hasTopping = self[.frosting] == true || self[.sprinkles] == true
        writer.member("product", product)
        writer.member("name", name)
        writer.member("quantity", quantity)
        if !choices.isEmpty { writer.object("choices", choices.writeMembers) }
        writer.member("message", message)
        writer.member("specialRequestEnabled", self[.specialRequest] == hasTopping ? nil : self[.specialRequest])
        writer.member("extraFrosting", self[.frosting] == true ? true : nil)
        writer.member("addSprinkles", self[.sprinkles] == true ? true : nil)
        if !extras.isEmpty { writer.member("extras", extras) }
        writer.member("unitCents", unitCents)
        writer.member("taxClass", taxClass)
        if !allergens.isEmpty { writer.member("allergens", allergens) }
    }
}

/// The fields of an order to place, or the changes to one. What is nil is left out, and empty text clears a field.
public struct OrderFields: Equatable, Sendable {
    /// What is ordered. In an amendment they replace all the order's items.
    public var items: [NewItem]?
    /// The cakes of a flat order, in place of `items`.
    package var flatCakes: NewItem?
    /// By default delivery if there is a street, and otherwise the first that the shop offers.
    public var handover: Handover?
    /// By default the earliest day that the shop allows.
    public var dueDate: Day?
    /// The start of a slot. By default the first with room.
    public var slot: TimeOfDay?
    /// For staff. `.cents(0)` takes away any discount.
    public var discount: Discount?
    /// Whether an amendment takes back the discount that staff gave, so that one for quantity applies again.
    package var clearsDiscount = false
    /// The customer's name.
    public var name: String?
    /// The street and the house.
    public var streetAddress: String?
    /// The town or city.
    public var city: String?
    /// The postal code.
    public var zip: String?
    /// A two-letter region code.
    public var country: String?
    /// What the customer writes to the shop.
    public var note: String?
    /// The customer's phone number.
    public var phone: String?
    /// The customer's email address.
    public var email: String?
    /// What the customer says about allergies.
    public var allergies: String?
    /// What staff note for each other. Customers neither send nor see it.
    public var staffNote: String?

    /// The fields with only `items` set, or with none.
    public init(items: [NewItem]? = nil) { self.items = items }

    fileprivate func writeMembers(to writer: inout JSONWriter) {
        flatCakes?.form.writeMembers(to: &writer)
        if let items { writer.objects("items", items) { $1.form.writeMembers(to: &$0) } }
        writer.member("handover", handover?.rawValue)
        writer.member("dueDate", dueDate?.description)
        writer.member("slot", slot?.description)
        if let discount {
            writer.object("discount", discount.writeMembers)
        } else if clearsDiscount {
            writer.member("discount", "")
        }
        writer.member("name", name)
        writer.member("streetAddress", streetAddress)
        writer.member("city", city)
        writer.member("zip", zip)
        writer.member("country", country)
        writer.member("note", note)
        writer.member("phone", phone)
        writer.member("email", email)
        writer.member("allergies", allergies)
        writer.member("staffNote", staffNote)
    }
}

extension NewOrder {
    /// An order with these fields, or the changes of an amendment.
    public init(_ fields: OrderFields) { self.init(json: JSONWriter.object(fields.writeMembers)) }
}
