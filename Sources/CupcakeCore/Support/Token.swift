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

    package init(bits: UInt64, _ more: UInt64) {
        self.init(
            high: UInt32(bits >> 32), middle: UInt32(truncatingIfNeeded: bits), low: UInt32(truncatingIfNeeded: more))
    }

    package static func random() -> Token { Token(bits: .random(in: 0 ... .max), .random(in: 0 ... .max)) }

    /// Reads 24 lower-case hex digits.
    package init?(hex: UnsafeBufferPointer<UInt8>) {
        guard hex.count == 24, hex.allSatisfy({ $0 &- 0x30 < 10 || $0 &- 0x61 < 6 }) else { return nil }
        func word(at start: Int) -> UInt32 {
            hex[start..<start + 8].reduce(0) { $0 << 4 | UInt32($1 & 15 &+ ($1 >> 6) &* 9) }
        }
        self.init(high: word(at: 0), middle: word(at: 8), low: word(at: 16))
    }

    package var description: String { spelled() }
}

extension Token: Spellable {
    package static var spelledLength: Int { 24 }

    package func spell(into text: UnsafeMutablePointer<UInt8>) {
        // Each half byte is spread into a byte of its own, and then all eight become digits at once.
        func digits(_ word: UInt32) -> UInt64 {
            var bits = UInt64(word)
            bits = (bits | bits << 16) & 0x0000_FFFF_0000_FFFF
            bits = (bits | bits << 8) & 0x00FF_00FF_00FF_00FF
            bits = (bits | bits << 4) & 0x0F0F_0F0F_0F0F_0F0F
            let letters = (bits &+ 0x0606_0606_0606_0606) >> 4 & 0x0101_0101_0101_0101
            return (bits &+ 0x3030_3030_3030_3030 &+ letters &* 39).bigEndian
        }
        let raw = UnsafeMutableRawPointer(text)
        raw.storeBytes(of: digits(high), as: UInt64.self)
        raw.storeBytes(of: digits(middle), toByteOffset: 8, as: UInt64.self)
        raw.storeBytes(of: digits(low), toByteOffset: 16, as: UInt64.self)
    }
}
