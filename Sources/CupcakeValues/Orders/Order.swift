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
    /// Whether it was sold over the counter, and so placed, paid and delivered in one step.
    public package(set) var isWalkIn = false
    /// Whether its day or its slot is now too near for its customer to cancel it, or to change its items, day or slot.
    /// Only a customer is told this.
    public package(set) var isTooLateToChange = false
    /// Whether it is for staff only because of a payment, so that its customer may change what leaves its total alone.
    public package(set) var isTotalFixed = false
    /// Whether it was cancelled because it was not paid in time.
    public package(set) var isHoldEnded = false
    /// Its payments, refunds and voids, oldest first.
    public package(set) var payments: [Payment] = []
    /// Its credits, oldest first.
    public package(set) var credits: [Credit] = []
    /// What it costs now: its total less its credits, or if it is cancelled, what the shop keeps.
    public package(set) var costCents = 0
    /// What it costs now, less what has been paid. It is negative when the shop owes.
    public package(set) var balanceCents = 0
    /// The index that its first flavor had on the menu, or 0.
    public package(set) var type = 0
    /// Whether toppings were asked for.
    public package(set) var specialRequestEnabled = false

    /// What was ordered, for when, and at what price.
    package var quote = Quote()
    package var customer = CustomerDetails()
    /// Oldest first.
    package var cards: [CardTransfer] = []
    /// Empty if the order bears no tax.
    package var taxedRates: [RateTotal] = []
    /// The rates of tax that each item bears. Empty unless the order has several `rates`.
    package var itemPercents: [[Percent]] = []
    /// Likewise for the fee for delivery. Nil if that is taxed as the items are.
    package var deliveryPercents: [Percent]?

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
    /// How many cakes and other things, in all its items.
    public var quantity: Int { quote.quantity }
    /// Whether every cake gets extra frosting.
    public var extraFrosting: Bool { items.allSatisfy(\.extraFrosting) }
    /// Whether every cake gets sprinkles.
    public var addSprinkles: Bool { items.allSatisfy(\.addSprinkles) }

    /// The ISO 4217 code of the currency that it was priced in.
    public var currency: String { quote.currency }
    /// The discount that staff gave, which comes off what a discount for quantity has left.
    public var discount: Discount? { quote.discount }
    /// How its total comes about.
    public var totals: Totals { quote.totals }
    /// Its total in four parts. With a discount, a fee or added tax, `cakes` is the whole of it.
    public var price: Price { quote.price }
    /// The price that was agreed. A credit or a cancellation leaves it as it is.
    public var totalCents: Int { quote.totalCents }
    /// What its credits have taken off its total.
    public var creditedCents: Int { credits.isEmpty ? 0 : totalCents - costCents }
    /// What the shop keeps of it if it is cancelled, and otherwise 0.
    public var keptCents: Int { status == .cancelled ? costCents : 0 }
    /// What it costs now, by rate of tax.
    public var rates: [RateTotal] {
        taxedRates.isEmpty && costCents > 0 ? [RateTotal(untaxedCents: costCents)] : taxedRates
    }
    /// For each item, how many of it no credit has named.
    public var creditableQuantities: [Int] {
        items.indices.map { index in
            credits.flatMap(\.items).filter { $0.index == index }.reduce(items[index].quantity) { $0 - $1.quantity }
        }
    }
    /// Whether it has a fee for delivery that no credit has named.
    public var isDeliveryCreditable: Bool { totals.deliveryCents > 0 && !credits.contains(where: \.includesDelivery) }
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
    /// Where `allergies` names an allergen of one of its items. Having none does not make an order safe.
    public var clashes: [Clash] { quote.clashes }
    /// What staff noted for each other. Nil for a customer.
    public var staffNote: String? { customer[.staffNote] }

    /// The part of the order that the feed tells everyone.
    public var summary: OrderSummary {
        OrderSummary(number: number, status: status, flavor: items.count > 1 ? Quote.mixed : flavor, quantity: quantity)
    }

    /// The order without its `staffNote`, its payments' references and its credits' reasons.
    package func withoutStaffNotes() -> Order {
        var order = self
        order.customer[.staffNote] = nil
        for index in credits.indices { order.credits[index].reason = nil }
        for index in payments.indices { order.payments[index].reference = nil }
        return order
    }

    package func withoutDetails() -> Order {
        var order = withoutStaffNotes()
        order.customer = CustomerDetails()
        for index in items.indices { (order.quote.items[index].name, order.quote.items[index].message) = (nil, nil) }
        order.quote.clashes = []
        order.isErased = true
        return order
    }
}
