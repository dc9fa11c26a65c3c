/// Money that the shop has taken for an order, or given back.
public struct Payment: Equatable, Sendable {
    /// In the currency's smallest unit. It is negative for a refund.
    public let cents: Int
    /// Such as `cash` or `card`, in lower case.
    public let method: String
    /// What staff noted, such as a receipt's number. Nil once the order is erased.
    public package(set) var reference: String?
    /// The day that it was recorded, in the shop's time zone.
    public let day: Day
    /// Whether it was recorded by mistake, and a later one of the order's payments takes it back.
    public package(set) var isVoided = false
    /// If no money moved and this only takes back a mistake, the index of that among the order's payments.
    public package(set) var voids: Int?
    /// What Stripe moved this money for. A refund's amount is positive when it has failed and come back.
    package var card: CardTransfer.Kind?

    package init(cents: Int, method: String, reference: String?, day: Day) {
        self.cents = cents
        self.method = method
        self.reference = reference
        self.day = day
    }
}
