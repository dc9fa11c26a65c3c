import JSON
import Sodium

/// 96 bits that nobody can guess: the secret in an order's id, a lease, or the hash of a caller's key.
///
/// They are three 32-bit words, so that a token needs no padding in the order book.
package struct Token: BitwiseCopyable, Hashable, Sendable, CustomStringConvertible {
    package let high: UInt32
    package let middle: UInt32
    package let low: UInt32

    package init(high: UInt32, middle: UInt32, low: UInt32) {
        self.high = high
        self.middle = middle
        self.low = low
    }

    /// Takes all of `bits` and the low half of `more`.
    package init(bits: UInt64, _ more: UInt64) {
        self.init(
            high: UInt32(bits >> 32), middle: UInt32(truncatingIfNeeded: bits), low: UInt32(truncatingIfNeeded: more))
    }

    package var firstBits: UInt64 { UInt64(high) << 32 | UInt64(middle) }

    /// Stands for no key. No hash will ever come out as this.
    package static var absent: Token { Token(high: 0, middle: 0, low: 0) }

    package static func random() -> Token { Token(bits: .random(in: 0 ... .max), .random(in: 0 ... .max)) }

    /// The first 96 bits of BLAKE2b-128 over a name in Unicode's form C, so that names which are equal as strings have
    /// one hash. Records hold these hashes, so this must never change.
    package init(hashOfName name: String) {
        let digest = Text.composed(name).withUnsafeBufferPointer(Sodium.blake2b)
        self.init(bits: UInt64(digest >> 64), UInt64(truncatingIfNeeded: digest >> 32))
    }

    /// Reads 24 lower-case hex digits.
    package init?(hex: UnsafeBufferPointer<UInt8>) {
        var words: (UInt32, UInt32, UInt32) = (0, 0, 0)
        guard withUnsafeMutableBytes(of: &words, { Sodium.decode(lowercaseHex: hex, into: $0) })
        else { return nil }
        self.init(high: words.0.bigEndian, middle: words.1.bigEndian, low: words.2.bigEndian)
    }

    package var description: String { withUnsafeBytes(of: bigEndian, Sodium.hex) }

    private var bigEndian: (UInt32, UInt32, UInt32) { (high.bigEndian, middle.bigEndian, low.bigEndian) }
}

extension JSONWriter {
    package mutating func member(_ name: StaticString, _ token: Token?) { member(name, token?.description) }
}

extension Token: JSONReadable {
    package static var expectation: String { "24 hex digits" }

    package init?(json: JSON) {
        guard json.kind == .string, let token = json.withUTF8(Token.init(hex:)) else { return nil }
        self = token
    }
}
