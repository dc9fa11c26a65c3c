/// An order that the shop has accepted. Every amount is in the currency's smallest unit.
public struct Order: Equatable, Identifiable, Sendable {
    /// 1, 2, 3 and so on: the name that people use for it.
    public package(set) var number = 0
    /// The number, a dash and a secret. Whoever holds this may read the order.
    public package(set) var id = ""
    /// How far the shop has got with it.
    public package(set) var status = OrderStatus.accepted
    /// When the shop accepted it.
    public package(set) var placedAt = Timestamp(secondsSince1970: 0)
    /// 1, and one more for each amendment.
    public package(set) var revision = 1
    /// Whether its personal details have been removed.
    public package(set) var isErased = false
    /// Whether only staff may amend or cancel it, because it has a payment, a staff discount, a custom item or an
    /// override.
    public package(set) var isStaffOnly = false
    /// Whether it has come back from the kitchen so often that it waits for a person.
    public package(set) var isHeld = false
    /// Its payments and refunds, oldest first.
    public package(set) var payments: [Payment] = []
    /// What is still owed. It is negative when the shop owes, and a cancelled order costs nothing.
    public package(set) var balanceCents = 0
    /// The index that its first flavor had on the menu, or 0.
    public package(set) var type = 0
    /// Whether toppings were asked for.
    public package(set) var specialRequestEnabled = false

    /// What was ordered, for when, and at what price.
    package var quote = Quote()
    package var customer = CustomerDetails()

    package init() {}

    /// What was ordered. There is at least one item.
    public var items: [OrderItem] { quote.items }
    /// Whether it is delivered or collected.
    public var handover: Handover { quote.handover }
    /// The day that it is to be handed over, in the shop's time zone.
    public var dueDate: Day { quote.dueDate }
    /// The start of its slot on that day.
    public var slot: TimeOfDay? { quote.slot }
    /// The flavor's name. With several items it starts with `Mixed`, and names them.
    public var flavor: String { quote.flavor }
    /// How many cakes, in all its items.
    public var quantity: Int { quote.quantity }
    /// Whether every cake gets extra frosting.
    public var extraFrosting: Bool { items.allSatisfy(\.extraFrosting) }
    /// Whether every cake gets sprinkles.
    public var addSprinkles: Bool { items.allSatisfy(\.addSprinkles) }

    /// The ISO 4217 code of the currency that it was priced in.
    public var currency: String { quote.currency }
    /// The discount that staff gave, in place of any for its quantity.
    public var discount: Discount? { quote.discount }
    /// How its total comes about.
    public var totals: Totals { quote.totals }
    /// Its total in four parts. With a discount, a fee or added tax, `cakes` is the whole of it.
    public var price: Price { quote.price }
    /// What it costs.
    public var totalCents: Int { quote.totalCents }
    /// Its payments less its refunds.
    public var paidCents: Int { payments.reduce(0) { $0 + $1.cents } }

    /// The customer's name. Empty once the order is erased, as the address is.
    public var name: String { customer[.name] ?? "" }
    /// The street and the house. A pickup may have no address.
    public var streetAddress: String { customer[.streetAddress] ?? "" }
    /// Empty where the country needs none.
    public var city: String { customer[.city] ?? "" }
    /// The postal code as it was given. Empty where the country needs none.
    public var zip: String { customer[.zip] ?? "" }
    /// A two-letter region code, if the order or the shop's settings named one.
    public var country: String? { customer[.country] }
    /// What the customer wrote to the shop.
    public var note: String? { customer[.note] }
    /// The customer's phone number, as it was given.
    public var phone: String? { customer[.phone] }
    /// The customer's email address.
    public var email: String? { customer[.email] }
    /// What the customer said about allergies.
    public var allergies: String? { customer[.allergies] }

    /// The part of the order that the feed tells everyone.
    public var summary: OrderSummary {
        OrderSummary(number: number, status: status, flavor: items.count > 1 ? Quote.mixed : flavor, quantity: quantity)
    }

    package func withoutPaymentReferences() -> Order {
        var order = self
        for index in payments.indices { order.payments[index].reference = nil }
        return order
    }

    package func withoutDetails() -> Order {
        var order = withoutPaymentReferences()
        order.customer = CustomerDetails()
        for index in items.indices { order.quote.items[index].name = nil }
        order.isErased = true
        return order
    }
}
