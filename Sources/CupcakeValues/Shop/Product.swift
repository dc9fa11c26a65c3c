import JSON

/// Something on the menu that is not a cupcake, such as a loaf or a celebration cake.
public struct Product: Equatable, Sendable {
    /// Something that a customer must choose, such as a size.
    public struct Option: Equatable, Sendable {
        /// Such as `Size`.
        public let name: String
        /// There is at least one.
        public let choices: [Choice]

        package init(name: String, choices: [Choice]) {
            self.name = name
            self.choices = choices
        }
    }

    /// One answer to an option.
    public struct Choice: Equatable, Sendable {
        /// Such as `8 inch`.
        public let name: String
        /// What it adds to the price of one.
        public let cents: Int
        /// What it adds to the product's allergens.
        public let allergens: [String]

        package init(name: String, cents: Int, allergens: [String]) {
            self.name = name
            self.cents = cents
            self.allergens = allergens
        }
    }

    package static let mostOptions = 10
    package static let longestMessage = 200

    /// Its name, its allergens, and when it can be had.
    public package(set) var listing: Listing
    /// The price of one before its choices, in the currency's smallest unit.
    public let cents: Int
    /// An order needs a choice for each.
    public package(set) var options: [Option] = []
    /// The most characters in a message to be piped on it, or 0 if it takes none.
    public package(set) var messageLength = 0

    package init(_ listing: Listing, cents: Int) {
        self.listing = listing
        self.cents = cents
    }

    /// The name by which it can be ordered.
    public var name: String { listing.name }
}

extension Product {
    init(json: JSON) {
        self.init(Listing(json: json), cents: json["cents"]?.int ?? 0)
        messageLength = json["messageLength"]?.int ?? 0
        options = (json["options"]?.array ?? []).map { option in
            let choices = (option["choices"]?.array ?? []).map {
                Choice(
                    name: $0["name"]?.string ?? "", cents: $0["cents"]?.int ?? 0, allergens: $0.read("allergens") ?? [])
            }
            return Option(name: option["name"]?.string ?? "", choices: choices)
        }
    }

    func writeMembers(to writer: inout JSONWriter) {
        listing.writeMembers(to: &writer)
        writer.member("cents", cents)
        writer.member("messageLength", messageLength)
        writer.objects("options", options) { writer, option in
            writer.member("name", option.name)
            writer.objects("choices", option.choices) { writer, choice in
                writer.member("name", choice.name)
                writer.member("cents", choice.cents)
                writer.member("allergens", choice.allergens)
            }
        }
    }
}
