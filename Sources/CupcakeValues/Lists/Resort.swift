/// A ski resort in the catalog.
public struct Resort: Equatable, Identifiable, Sendable {
    /// What favorites lists call it, such as `snowbird`.
    public package(set) var id = ""
    /// What people call it.
    public package(set) var name = ""
    /// The name of its country.
    public package(set) var country = ""
    /// A paragraph about it.
    public package(set) var description = ""
    /// Who took its picture.
    public package(set) var imageCredit = ""
    /// How many `$` it gets.
    public package(set) var price = 0
    /// 1 is small, 2 average, and anything else large.
    public package(set) var size = 0
    /// In centimetres.
    public package(set) var snowDepth = 0
    /// In metres.
    public package(set) var elevation = 0
    /// How many ski runs it has.
    public package(set) var runs = 0
    /// Names such as `Family` and `Eco-friendly`.
    public package(set) var facilities: [String] = []

    package init() {}

    package var sizeName: String { [1: "Small", 2: "Average"][size] ?? "Large" }
}

/// Which resorts a list is to show, and in what order. Text is compared without regard to case or accents.
public struct ResortFilter: Sendable {
    /// The order of a list.
    public enum Sort: String, CaseIterable, Sendable {
        /// As the catalog has them.
        case catalog
        /// By name.
        case name
        /// By country, and then by name.
        case country
    }

    /// Part of the name.
    public var search: String?
    /// The whole name of the country.
    public var country: String?
    /// 1, 2 or 3.
    public var size: Int?
    /// How many `$`.
    public var price: Int?
    /// A facility that it must have.
    public var facility: String?
    /// The order of the list.
    public var sort: Sort

    /// With no arguments, the whole catalog.
    public init(
        search: String? = nil, country: String? = nil, size: Int? = nil, price: Int? = nil, facility: String? = nil,
        sort: Sort = .catalog
    ) {
        self.search = search
        self.country = country
        self.size = size
        self.price = price
        self.facility = facility
        self.sort = sort
    }
}
