import CupcakeCore
import JSON

/// The names under which apps send an order's fields. They match whatever their case, `_`, `-` and spaces.
package struct Spellings: Sendable {
    package enum Meaning: Equatable, Sendable {
        case field(OrderField)
        /// An object that holds the whole order.
        case wrapper
        /// An object that holds the address. `address` may also be the street as text.
        case address, delivery
        /// Noise that Swift's `@Observable` adds to an encoded model.
        case skipped
    }

    package static let standard = Spellings()

    private static let longestKey = 64

    /// The known keys one after another, in lower case and without the characters that do not count.
    private var text: [UInt8] = []
    /// By the key's first byte, so that a lookup tries only a few.
    private var table = [[(key: Range<Int>, meaning: Meaning)]](repeating: [], count: 256)

    private init() {
        let synonyms: [OrderField: [String]] = [
            .type: ["flavor", "flavour"], .quantity: ["amount"],
            .specialRequestEnabled: ["specialRequest", "specialRequestsEnabled"], .extraFrosting: ["frosting"],
            .addSprinkles: ["sprinkles", "extraSprinkles"], .streetAddress: ["street"],
            .zip: ["zipCode", "postcode", "postalCode"],
        ]
        for field in OrderField.allCases {
            for key in [field.rawValue] + synonyms[field, default: []] { add(key, .field(field)) }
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
        let plain = key.lowercased().utf8.filter(Self.counts)
        guard let first = plain.first, plain.count <= Self.longestKey, self[key] ?? meaning == meaning else {
            return false
        }
        table[Int(first)].append((text.count..<text.count + plain.count, meaning))
        text += plain
        return true
    }

    package subscript(key: String) -> Meaning? {
        var key = key.lowercased()
        return key.withUTF8(lookUp)
    }

    subscript(key: JSON) -> Meaning? {
        key.withUTF8 { bytes in
            lookUp(bytes) ?? (bytes.allSatisfy { $0 < 0x80 } ? nil : self[String(decoding: bytes, as: UTF8.self)])
        }
    }

    private func lookUp(_ key: Bytes) -> Meaning? {
        guard let first = key.first(where: Self.counts) else { return nil }
        return table[Int(Self.lowered(first))].first { spells($0.key, key) }?.meaning
    }

    private func spells(_ known: Range<Int>, _ key: Bytes) -> Bool {
        var next = known.lowerBound
        for byte in key {
            if next < known.upperBound, text[next] == Self.lowered(byte) {
                next &+= 1
            } else if Self.counts(byte) {
                return false
            }
        }
        return next == known.upperBound
    }

    private static func lowered(_ byte: UInt8) -> UInt8 { byte &- 0x41 < 26 ? byte | 0x20 : byte }

    private static func counts(_ byte: UInt8) -> Bool {
        byte != UInt8(ascii: "_") && byte != UInt8(ascii: "-") && byte != UInt8(ascii: " ")
    }
}
