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

    package init(cents: Int, method: String, reference: String?, day: Day) {
        self.cents = cents
        self.method = method
        self.reference = reference
        self.day = day
    }
}
