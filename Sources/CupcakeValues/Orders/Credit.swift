import JSON

/// An amount that was taken off a delivered order's cost.
public struct Credit: Equatable, Sendable {
    /// Some or all of one of an order's items.
    public struct Item: Equatable, Sendable {
        /// The item's place in the order, from 0.
        public let index: Int
        /// How many of it.
        public let quantity: Int

        /// So many of the item at this place in the order.
        public init(index: Int, quantity: Int) {
            self.index = index
            self.quantity = quantity
        }
    }

    /// In the currency's smallest unit, with its tax.
    public let cents: Int
    /// The day that it was given, in the shop's time zone.
    public let day: Day
    /// What staff noted. Nil for a customer, and once the order is erased.
    public package(set) var reason: String?
    /// The items that it is for. A credit with no items and no delivery is shared over the whole order.
    public package(set) var items: [Item] = []
    /// Whether it is for the fee for delivery.
    public package(set) var includesDelivery = false

    package init(cents: Int, day: Day) {
        self.cents = cents
        self.day = day
    }
}

extension Credit {
    package init?(json: JSON) {
        guard let cents = json.cents("cents"), let day: Day = json.read("day"),
            let items = json["items"].map({ $0.all(Item.init(json:)) }) ?? []
        else { return nil }
        self.init(cents: cents, day: day)
        self.items = items
        reason = json["reason"]?.string
        includesDelivery = json["delivery"]?.bool ?? false
    }

    package func writeMembers(to writer: inout JSONWriter) {
        writer.member("cents", cents)
        writer.member("day", day)
        writer.member("reason", reason)
        if !items.isEmpty { writer.objects("items", items) { $1.writeMembers(to: &$0) } }
        writer.member("delivery", includesDelivery ? true : nil)
    }
}

extension Credit.Item {
    fileprivate init?(json: JSON) {
        guard let index = json["index"]?.int, let quantity = json["quantity"]?.int,
            (1...Menu.largestQuantity).contains(quantity)
        else { return nil }
        self.init(index: index, quantity: quantity)
    }

    package func writeMembers(to writer: inout JSONWriter) {
        writer.member("index", index)
        writer.member("quantity", quantity)
    }
}
