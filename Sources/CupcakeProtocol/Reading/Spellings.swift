import CupcakeValues
import JSON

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
    /// Most keys come just as they were added, and are found here among those of their length. Making a `String` of each
    /// key and hashing it costs an order about 10,000 instructions.
    private var asAdded = [[(key: [UInt8], meaning: Meaning)]](repeating: [], count: longestKey + 1)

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
        asAdded[key.utf8.count].append((Array(key.utf8), meaning))
        return true
    }

    package subscript(key: String) -> Meaning? { byPlainKey[Self.plain(key)] }

    subscript(key: JSON) -> Meaning? {
        let known = key.withUTF8 { key in
            key.count > Self.longestKey ? nil : asAdded[key.count].first { key.elementsEqual($0.key) }?.meaning
        }
        return known ?? self[key.string ?? ""]
    }

    static func match(_ key: String, _ other: String) -> Bool { plain(key) == plain(other) }

    private static func plain(_ key: String) -> String { key.lowercased().filter { !"_- ".contains($0) } }
}
