/// The books of a period. Every amount is in its currency's smallest unit.
///
/// A cancellation or a credit counts on its own day, so any figure can be negative.
public struct Report: Equatable, Sendable {
    /// Which of its days an order counts on. `BookBasis` has these, and `paid` too.
    public enum Basis: String, CaseIterable, Sendable {
        /// The day that it was placed.
        case placed
        /// The day that it is due.
        case due
    }

    /// What was sold of one flavor. All custom items count as the flavor `Custom`.
    public struct Flavor: Equatable, Sendable {
        /// The flavor's name.
        public package(set) var flavor = ""
        /// An ISO 4217 code.
        public package(set) var currency = ""
        /// How many orders have it.
        public package(set) var orders = 0
        /// How many cakes they have of it.
        public package(set) var cakes = 0
        /// The sum of its items, less their discounts.
        public package(set) var revenueCents = 0

        package init() {}
    }

    /// What one tax came to.
    public struct Tax: Equatable, Sendable {
        /// Such as `VAT`.
        public let name: String
        /// Its rate.
        public let percent: Percent
        /// An ISO 4217 code.
        public let currency: String
        /// The sum of that tax on each order.
        public let taxCents: Int
        /// The sales that bear it, without any tax.
        public let netCents: Int

        package init(name: String, percent: Percent, currency: String, taxCents: Int, netCents: Int) {
            self.name = name
            self.percent = percent
            self.currency = currency
            self.taxCents = taxCents
            self.netCents = netCents
        }
    }

    /// The payments of one day by one method. Those on cancelled orders count too.
    public struct Payments: Equatable, Sendable {
        /// The day that they were made.
        public let day: Day
        /// Such as `cash`.
        public let method: String
        /// An ISO 4217 code.
        public let currency: String
        /// Payments less refunds.
        public let cents: Int

        package init(day: Day, method: String, currency: String, cents: Int) {
            self.day = day
            self.method = method
            self.currency = currency
            self.cents = cents
        }
    }

    /// By day.
    public package(set) var days: [DaySales] = []
    /// The flavor with most cakes first.
    public package(set) var flavors: [Flavor] = []
    /// By name and rate.
    public package(set) var taxes: [Tax] = []
    /// By day and method.
    public package(set) var payments: [Payments] = []
    /// By currency.
    public package(set) var totals: [Total] = []

    package init() {}
}
