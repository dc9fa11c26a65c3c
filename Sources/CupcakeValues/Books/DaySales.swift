/// The sales of one day in one currency. A cancellation or a credit counts against the day that it is made on.
public struct DaySales: Equatable, Sendable {
    /// The day, in the shop's time zone.
    public let day: Day
    /// An ISO 4217 code.
    public let currency: String
    /// How many orders.
    public package(set) var orders = 0
    /// How many cakes they have.
    public package(set) var cakes = 0
    /// The sum of their totals, in the currency's smallest unit.
    public package(set) var revenueCents = 0

    /// The sum of their discounts.
    public package(set) var discountCents = 0
    /// The sum of their fees for delivery.
    public package(set) var deliveryCents = 0
    /// The sum of their taxes.
    public package(set) var taxCents = 0
    /// The part of the revenue that bears no tax.
    public package(set) var untaxedCents = 0

    package init(day: Day, currency: String) {
        self.day = day
        self.currency = currency
    }
}
