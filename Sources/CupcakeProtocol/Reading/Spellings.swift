import CupcakeValues

/// The names under which apps send an order's fields. They match whatever their case, `_`, `-` and spaces.
package struct Spellings: Sendable {
    package enum Meaning: Equatable, Sendable {
        case field(OrderField)
        /// An object that holds the whole order.
        case wrapper
        /// An object that holds the address. `address` may also be the street as text.
        case address, delivery
        /// What Swift's `@Observable` adds to an encoded model, or a key that the shop lists in `orders.ignore`.
        case skipped
    }

    package static let standard = Spellings()

    private static let longestKey = 64

    private var byPlainKey: [String: Meaning] = [:]
    /// Most keys come just as they were added, and need not be made plain.
    private var asAdded: [String: Meaning] = [:]

    private init() {
        for field in OrderField.allCases {
            for key in [field.description] + field.definition.synonyms { add(key, .field(field)) }
        }
        add("order", .wrapper)
        add("orderDetails", .wrapper)
        add("address", .address)
        add("delivery", .delivery)
        add("$observationRegistrar", .skipped)
    }

    /// False if the key is too long, is empty, or already means something else.
    @discardableResult
    package mutating func add(_ key: String, _ meaning: Meaning) -> Bool {
        let plain = Self.plain(key)
        guard !plain.isEmpty, key.utf8.count <= Self.longestKey, byPlainKey[plain] ?? meaning == meaning else {
            return false
        }
        byPlainKey[plain] = meaning
        asAdded[key] = meaning
        return true
    }

    package subscript(key: String) -> Meaning? { asAdded[key] ?? byPlainKey[Self.plain(key)] }

    static func match(_ key: String, _ other: String) -> Bool { plain(key) == plain(other) }

    private static func plain(_ key: String) -> String { key.lowercased().filter { !"_- ".contains($0) } }
}
