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

    /// By length, so that a lookup compares only a few.
    private var table = [[(key: [UInt8], meaning: Meaning)]](repeating: [], count: 65)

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
        let plain = Array(key.lowercased().utf8.filter(Self.counts))
        guard (1..<table.count).contains(plain.count), self[key] ?? meaning == meaning else { return false }
        table[plain.count].append((plain, meaning))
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
        withUnsafeTemporaryAllocation(of: UInt8.self, capacity: 64) { plain in
            var count = 0
            for byte in key where Self.counts(byte) {
                guard count < plain.count else { return nil }
                plain[count] = byte &- 0x41 < 26 ? byte + 0x20 : byte
                count += 1
            }
            let wanted = Bytes(rebasing: plain[..<count])
            return table[count].first { $0.key.withUnsafeBufferPointer(wanted.equals) }?.meaning
        }
    }

    private static func counts(_ byte: UInt8) -> Bool {
        byte != UInt8(ascii: "_") && byte != UInt8(ascii: "-") && byte != UInt8(ascii: " ")
    }
}
