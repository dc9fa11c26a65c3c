public struct Menu: Equatable, Sendable {
    public struct Flavor: Equatable, Sendable {
        public let name: String
        /// Charged once for the order, not for each cake.
        public let surchargeCents: Int
        public package(set) var isSoldOut: Bool

        package init(name: String, surchargeCents: Int, isSoldOut: Bool = false) {
            self.name = name
            self.surchargeCents = surchargeCents
            self.isSoldOut = isSoldOut
        }
    }

    /// What the order index has room for. Settings that could exceed either are refused.
    package static let largestQuantity = Int(UInt16.max)
    package static let largestTotalCents = Int(UInt32.max)

    public package(set) var currency = "USD"
    public package(set) var cakeCents = 200
    public package(set) var frostingCents = 100
    public package(set) var sprinklesCents = 50
    public package(set) var minQuantity = 3
    public package(set) var maxQuantity = 20
    public package(set) var flavors = [
        Flavor(name: "Vanilla", surchargeCents: 0), Flavor(name: "Strawberry", surchargeCents: 50),
        Flavor(name: "Chocolate", surchargeCents: 100), Flavor(name: "Rainbow", surchargeCents: 150),
    ]

    package init() {}

    package func price(of flavor: Flavor, quantity: Int, frosting: Bool, sprinkles: Bool) -> Price {
        Price(
            cakes: quantity * cakeCents, flavor: flavor.surchargeCents,
            frosting: frosting ? quantity * frostingCents : 0, sprinkles: sprinkles ? quantity * sprinklesCents : 0)
    }

    /// The index of the flavor that a caller means.
    package func index(of choice: FlavorChoice, field: String) throws(FieldFault) -> Int {
        if let index = flavors.indices.first(where: { choice.means(index: $0, name: flavors[$0].name) }) {
            return index
        }
        let names = flavors.map(\.name)
        let choices = names.joined(separator: ", ")
        switch choice {
        case .index:
            throw FieldFault(field, .outOfRange, "must be from 0 to \(names.count - 1), or one of \(choices)")
        case .name(let name):
            let hint = Text.suggestion(for: name, among: names)
            throw FieldFault(field, .unknownValue, "\"\(Text.excerpt(name))\" is not on the menu (\(choices))\(hint)")
        }
    }
}

package enum FlavorChoice: Equatable, Sendable {
    case index(Int)
    case name(String)

    package func means(index: Int, name: String) -> Bool {
        switch self {
        case .index(let chosen): chosen == index
        case .name(let chosen): chosen.lowercased() == name.lowercased()
        }
    }
}
