/// What an order would cost, and when it would be due. Every amount is in the currency's smallest unit.
public struct Quote: Equatable, Sendable {
    /// What stands for the flavor of an order with several items.
    package static let mixed = "Mixed"

    /// The items, priced.
    public package(set) var items: [OrderItem] = []
    /// The handover that was asked for. Otherwise it is delivery for an order with a street, or the shop's first.
    public package(set) var handover = Handover.delivery
    /// The day that was asked for, or else the earliest.
    public package(set) var dueDate = Day(index: 0)
    /// The slot that was asked for, or else the first with room.
    public package(set) var slot: TimeOfDay?
    /// An ISO 4217 code.
    public package(set) var currency = ""
    /// The discount that staff gave, which comes off what a discount for quantity has left.
    public package(set) var discount: Discount?
    /// How the total comes about.
    public package(set) var totals = Totals()
    /// The total in four parts.
    public package(set) var price = Price(cakes: 0, flavor: 0, frosting: 0, sprinkles: 0)
    /// Where the order's allergies name an allergen of one of its items. Having none does not make an order safe.
    public package(set) var clashes: [Clash] = []
    /// Nil unless the order is to wait for a payment.
    package var prepayment: Prepayment?

    package init() {}

    /// What it would cost.
    public var totalCents: Int { price.totalCents }

    /// How many cakes and other things, in all its items.
    public var quantity: Int { items.reduce(0) { $0 + $1.quantity } }

    /// The flavor's name as the menu has it. With several items it starts with `Mixed`, and names them.
    public var flavor: String {
        guard items.count > 1 else { return items.first?.publicTitle ?? "" }
        // Adding to a `String` costs three times as much as adding to its bytes.
        var text: [UInt8] = []
        text.reserveCapacity(32 * items.count)
        items.lendEach { item in
            text += (text.isEmpty ? Self.mixed + ": " : ", ").utf8
            text += String(item.quantity).utf8
            text.append(UInt8(ascii: " "))
            text += item.publicTitle.utf8
            item.forEachTopping {
                text += " + ".utf8
                text += $0.utf8
            }
        }
        return String(decoding: text, as: UTF8.self)
    }
}
