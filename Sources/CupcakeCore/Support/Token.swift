/// 96 bits that nobody can guess: the secret in an order's id, a lease, or the hash of a caller's key.
package struct Token: Hashable, Sendable, CustomStringConvertible {
    package let high: UInt32
    package let middle: UInt32
    package let low: UInt32

    package init(high: UInt32, middle: UInt32, low: UInt32) {
        self.high = high
        self.middle = middle
        self.low = low
    }

    package init(using generator: inout some RandomNumberGenerator) {
        let bits = generator.next()
        self.init(
            high: UInt32(bits >> 32), middle: UInt32(truncatingIfNeeded: bits),
            low: UInt32(truncatingIfNeeded: generator.next()))
    }

    package static func random() -> Token {
        var generator = SystemRandomNumberGenerator()
        return Token(using: &generator)
    }

    /// Reads 24 lower-case hex digits.
    package init?(hex: UnsafeBufferPointer<UInt8>) {
        guard hex.count == 24 else { return nil }
        var bits: UInt128 = 0
        for digit in hex {
            guard digit &- 0x30 < 10 || digit &- 0x61 < 6 else { return nil }
            bits = bits << 4 | UInt128(digit & 15 + (digit >> 6) * 9)
        }
        self.init(
            high: UInt32(bits >> 64), middle: UInt32(truncatingIfNeeded: bits >> 32),
            low: UInt32(truncatingIfNeeded: bits))
    }

    package var description: String { spelled() }
}

extension Token: Spellable {
    package static var spelledLength: Int { 24 }

    package func spell(into text: UnsafeMutablePointer<UInt8>) {
        let digits: StaticString = "0123456789abcdef"
        for place in 0..<8 {
            let shift = UInt32(28 - 4 * place)
            text[place] = digits.utf8Start[Int(high &>> shift & 15)]
            text[place + 8] = digits.utf8Start[Int(middle &>> shift & 15)]
            text[place + 16] = digits.utf8Start[Int(low &>> shift & 15)]
        }
    }
}
