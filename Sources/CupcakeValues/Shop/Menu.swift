/// What the shop sells, and at what price. Every amount is in the currency's smallest unit.
public struct Menu: Equatable, Sendable {
    /// One kind of cake.
    public struct Flavor: Equatable, Sendable {
        /// Its name, by which it can be ordered.
        public let name: String
        /// The price of one cake.
        public package(set) var cakeCents: Int
        /// Charged once for the order, not for each cake.
        public package(set) var surchargeCents: Int
        /// Whether orders for it are being refused.
        public package(set) var isSoldOut = false
        /// Whether the shop has stopped making it. It stays on the menu to keep the other flavors' indexes.
        public package(set) var isRetired = false
        /// The part of the year in which it can be due, or nil for all of it.
        public package(set) var season: Season?
        /// A few words about it.
        public package(set) var description: String?
        /// What it contains that people may be allergic to.
        public package(set) var allergens: [String] = []
        /// What to draw it in, as `#rrggbb`.
        public package(set) var color: String?
        package var taxClass: String?

        package init(name: String, cakeCents: Int, surchargeCents: Int) {
            self.name = name
            self.cakeCents = cakeCents
            self.surchargeCents = surchargeCents
        }

        /// Whether an order that is due on this day can have it, unless it is sold out.
        public func isOffered(on day: Day) -> Bool { !isRetired && season?.contains(day) != false }
    }

    /// A part of every year. It may run over the new year.
    public struct Season: Equatable, Sendable {
        /// Its first day, as `MM-DD`.
        public let from: String
        /// Its last day, as `MM-DD`.
        public let until: String

        /// Nil unless both are days of a leap year.
        package init?(from: String, until: String) {
            guard Day("2000-\(from)") != nil, Day("2000-\(until)") != nil else { return nil }
            self.from = from
            self.until = until
        }

        /// Whether the day is in the season.
        public func contains(_ day: Day) -> Bool {
            let date = day.description.dropFirst(5)
            return from <= until ? from <= date && date <= until : from <= date || date <= until
        }
    }

    /// Something of the shop's own that can be added to every cake of an item.
    public struct Extra: Equatable, Sendable {
        /// Its name, by which it can be ordered.
        public let name: String
        /// Its price for one cake.
        public let cents: Int

        package init(name: String, cents: Int) {
            self.name = name
            self.cents = cents
        }
    }

    /// What comes off a large order.
    public struct QuantityDiscount: Equatable, Sendable {
        /// The fewest cakes that get it.
        public let from: Int
        /// Its share of what the menu's cakes cost. Custom items neither count towards it nor get it.
        public let percent: Percent

        package init(from: Int, percent: Percent) {
            self.from = from
            self.percent = percent
        }
    }

    /// The most that the order book has room for. Settings that could exceed either are refused.
    package static let largestQuantity = Int(UInt16.max)
    package static let largestTotalCents = Int(UInt32.max)

    /// An ISO 4217 code.
    public package(set) var currency = "USD"
    /// The price of one cake, unless its flavor has its own.
    public package(set) var cakeCents = 200
    /// The price of extra frosting on one cake.
    public package(set) var frostingCents = 100
    /// The price of sprinkles on one cake.
    public package(set) var sprinklesCents = 50
    /// The fewest cakes in an order.
    public package(set) var minQuantity = 3
    /// The most cakes in an order.
    public package(set) var maxQuantity = 20
    /// The flavors. An order may name one by its index here.
    public package(set) var flavors = [
        Flavor(name: "Vanilla", cakeCents: 200, surchargeCents: 0),
        Flavor(name: "Strawberry", cakeCents: 200, surchargeCents: 50),
        Flavor(name: "Chocolate", cakeCents: 200, surchargeCents: 100),
        Flavor(name: "Rainbow", cakeCents: 200, surchargeCents: 150),
    ]
    /// The shop's own extras.
    public package(set) var extras: [Extra] = []
    /// By the number of cakes. An order gets the last one that it reaches.
    public package(set) var quantityDiscounts: [QuantityDiscount] = []

    package init() {}
}
