/// What the shop sells, and at what price. Every amount is in the currency's smallest unit.
public struct Menu: Equatable, Sendable {
    /// One kind of cake.
    public struct Flavor: Equatable, Sendable {
        /// Its name, its allergens, and when it can be had.
        public package(set) var listing: Listing
        /// The price of one cake.
        public package(set) var cakeCents: Int
        /// Charged once for the order, not for each cake.
        public package(set) var surchargeCents: Int
        /// What to draw it in, as `#rrggbb`.
        public package(set) var color: String?

        package init(_ listing: Listing, cakeCents: Int, surchargeCents: Int) {
            self.listing = listing
            self.cakeCents = cakeCents
            self.surchargeCents = surchargeCents
        }

        /// Its name, by which it can be ordered.
        public var name: String { listing.name }
        /// Whether orders for it are being refused.
        public var isSoldOut: Bool { listing.isSoldOut }
        /// Whether the shop has stopped making it. It stays on the menu to keep the other flavors' indexes.
        public var isRetired: Bool { listing.isRetired }
        /// The part of the year in which it can be due, or nil for all of it.
        public var season: Season? { listing.season }
        /// A few words about it.
        public var description: String? { listing.description }
        /// What it contains that people may be allergic to.
        public var allergens: [String] { listing.allergens }

        /// Whether an order that is due on this day can have it, unless it is sold out.
        public func isOffered(on day: Day) -> Bool { listing.isOffered(on: day) }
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
        /// What it adds to the cake's allergens.
        public package(set) var allergens: [String] = []

        package init(name: String, cents: Int) {
            self.name = name
            self.cents = cents
        }
    }

    /// What comes off a large order.
    public struct QuantityDiscount: Equatable, Sendable {
        /// The fewest cakes that get it.
        public let from: Int
        /// Its share of what the menu's cakes cost. Products and custom items neither count towards it nor get it.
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
        Flavor(Listing(name: "Vanilla"), cakeCents: 200, surchargeCents: 0),
        Flavor(Listing(name: "Strawberry"), cakeCents: 200, surchargeCents: 50),
        Flavor(Listing(name: "Chocolate"), cakeCents: 200, surchargeCents: 100),
        Flavor(Listing(name: "Rainbow"), cakeCents: 200, surchargeCents: 150),
    ]
    /// The shop's own extras.
    public package(set) var extras: [Extra] = []
    /// By the number of cakes. An order gets the last one that it reaches.
    public package(set) var quantityDiscounts: [QuantityDiscount] = []
    /// Whatever is not a cupcake.
    public package(set) var products: [Product] = []
    /// From the smallest. If there are any, an order's cakes must fill whole boxes.
    public package(set) var boxSizes: [Int] = []
    /// What extra frosting adds to a cake's allergens.
    public package(set) var frostingAllergens: [String] = []
    /// What sprinkles add to a cake's allergens.
    public package(set) var sprinklesAllergens: [String] = []

    package init() {}

    /// Those of the flavors, and then those of the products.
    public var listings: [Listing] { flavors.map(\.listing) + products.map(\.listing) }

    /// Every allergen of whatever is still made, each once.
    public var allergens: [String] {
        let made = products.filter { !$0.listing.isRetired }
        let ofChoices = made.flatMap(\.options).flatMap(\.choices).flatMap(\.allergens)
        let ofToppings = frostingAllergens + sprinklesAllergens + extras.flatMap(\.allergens)
        return Allergens.distinct(listings.filter { !$0.isRetired }.flatMap(\.allergens) + ofChoices + ofToppings)
    }

    package mutating func editListings(_ edit: (inout Listing) -> Void) {
        for index in flavors.indices { edit(&flavors[index].listing) }
        for index in products.indices { edit(&products[index].listing) }
    }
}
