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
    private static let bucketCount = 256

    private var byPlainKey: [[UInt8]: Meaning] = [:]
    /// Most keys come just as they were added, and are found here by their `roughHash`.
    private var asAdded = [[(key: [UInt8], meaning: Meaning)]](repeating: [], count: bucketCount)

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
        let bytes = Array(key.utf8)
        asAdded[bytes.withUnsafeBufferPointer(Self.bucket)].append((bytes, meaning))
        return true
    }

    package subscript(key: String) -> Meaning? { byPlainKey[Self.plain(key)] }

    subscript(key: JSON) -> Meaning? {
        key.withUTF8 { key in
            asAdded[Self.bucket(of: key)].first { $0.key.withUnsafeBufferPointer(key.equals) }?.meaning
        } ?? self[key.string ?? ""]
    }

    private static func bucket(of key: Bytes) -> Int { key.roughHash & (bucketCount - 1) }

    static func match(_ key: String, _ other: String) -> Bool { plain(key) == plain(other) }

    private static func plain(_ key: String) -> [UInt8] {
        key.lowercased().utf8.filter { $0 != UInt8(ascii: "_") && $0 != UInt8(ascii: "-") && $0 != UInt8(ascii: " ") }
    }
}
