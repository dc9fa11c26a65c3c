/// The part of an order that the feed tells everyone.
public struct OrderSummary: Equatable, Sendable {
    /// The order's number.
    public let number: Int
    /// Its status.
    public let status: OrderStatus
    /// Its flavor's name.
    public let flavor: String
    /// How many cakes it has.
    public let quantity: Int

    package init(number: Int, status: OrderStatus, flavor: String, quantity: Int) {
        self.number = number
        self.status = status
        self.flavor = flavor
        self.quantity = quantity
    }
}
