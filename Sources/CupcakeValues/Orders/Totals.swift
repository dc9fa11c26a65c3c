/// How an order's total comes about. Every amount is in the currency's smallest unit.
public struct Totals: Equatable, Sendable {
    /// One tax on an order.
    public struct Tax: Equatable, Sendable {
        /// Such as `VAT`.
        public let name: String
        /// Its rate.
        public let percent: Percent
        /// How much it comes to.
        public let taxCents: Int

        package init(name: String, percent: Percent, taxCents: Int) {
            self.name = name
            self.percent = percent
            self.taxCents = taxCents
        }
    }

    /// The sum of the items, before the discount.
    public package(set) var itemsCents = 0
    /// What comes off the items.
    public package(set) var discountCents = 0
    /// The fee for delivery.
    public package(set) var deliveryCents = 0
    /// Whether the other amounts include the taxes, which are otherwise added to them.
    public package(set) var taxIncluded = false
    /// Each tax that any part of the order bears.
    public package(set) var taxes: [Tax] = []

    package init() {}

    /// The sum of the taxes.
    public var taxCents: Int { taxes.reduce(0) { $0 + $1.taxCents } }

    /// What the order costs.
    public var totalCents: Int { itemsCents - discountCents + deliveryCents + (taxIncluded ? 0 : taxCents) }
}

/// What staff take off an order's items.
public enum Discount: Equatable, Sendable {
    /// A share of the items' sum, less any discount for quantity.
    case percent(Percent)
    /// An amount in the currency's smallest unit.
    case cents(Int)
}
