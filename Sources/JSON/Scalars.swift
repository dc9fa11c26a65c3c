/// Reads the escape whose backslash stands at `start`.
func escape(in text: Bytes, at start: Int) throws(JSONError) -> (scalar: Unicode.Scalar, end: Int) {
    func codeUnit(at offset: Int) -> UInt32? {
        guard offset + 6 <= text.count, text[offset...].starts(with: "\\u".utf8) else { return nil }
        let digits = String(decoding: text[offset + 2..<offset + 6], as: UTF8.self)
        return digits.allSatisfy(\.isHexDigit) ? UInt32(digits, radix: 16) : nil
    }
    let letter = Unicode.Scalar(start + 1 < text.count ? text[start + 1] : 0)
    switch letter {
    case "\"", "\\", "/": return (letter, start + 2)
    case "b": return ("\u{8}", start + 2)
    case "f": return ("\u{C}", start + 2)
    case "n": return ("\n", start + 2)
    case "r": return ("\r", start + 2)
    case "t": return ("\t", start + 2)
    default: break
    }
    guard let unit = codeUnit(at: start) else { throw JSONError(problem: .expected("a valid escape"), offset: start) }
    if let scalar = Unicode.Scalar(unit) { return (scalar, start + 6) }
    guard unit < 0xDC00, let low = codeUnit(at: start + 6), (0xDC00...0xDFFF).contains(low),
        let scalar = Unicode.Scalar(0x10000 + (unit - 0xD800) << 10 + (low - 0xDC00))
    else { throw JSONError(problem: .loneSurrogate, offset: start) }
    return (scalar, start + 12)
}

/// Undoes the escapes in text that the parser has accepted.
@usableFromInline func unescape(_ text: Bytes) -> [UInt8] {
    var result: [UInt8] = []
    var offset = 0
    while offset < text.count {
        if text[offset] == UInt8(ascii: "\\"), let (scalar, end) = try? escape(in: text, at: offset) {
            result += scalar.utf8
            offset = end
        } else {
            result.append(text[offset])
            offset += 1
        }
    }
    return result
}

/// The exact value of a JSON number, if it is whole and fits. No `Double` is involved, so nothing is rounded.
func wholeNumber(_ text: Bytes) -> Int? {
    if text.count < 19, text.allSatisfy({ $0 &- 0x30 < 10 }) { return text.reduce(0) { $0 &* 10 &+ Int($1 & 15) } }
    var value = 0
    var trailingZeros = 0
    var exponent = 0
    var isFraction = false
    func timesTen(_ count: Int) -> Bool {
        guard value != 0 else { return true }
        for _ in 0..<count {
            guard value <= Int.max / 10 - 1 else { return false }
            value *= 10
        }
        return true
    }
    for (offset, byte) in text.enumerated() where byte != UInt8(ascii: "-") {
        if byte == UInt8(ascii: ".") {
            isFraction = true
        } else if byte | 0x20 == UInt8(ascii: "e") {
            guard value != 0 else { return 0 }
            guard let power = Int32(String(decoding: text[(offset + 1)...], as: UTF8.self)) else { return nil }
            exponent += Int(power)
            break
        } else {
            if isFraction { exponent -= 1 }
            trailingZeros += 1
            guard byte != UInt8(ascii: "0") else { continue }
            guard timesTen(trailingZeros) else { return nil }
            value += Int(byte - UInt8(ascii: "0"))
            trailingZeros = 0
        }
    }
    guard value != 0 else { return 0 }
    guard exponent + trailingZeros >= 0, timesTen(exponent + trailingZeros) else { return nil }
    return text[0] == UInt8(ascii: "-") ? -value : value
}

extension UnsafeBufferPointer<UInt8> {
    /// Whether it is all printable ASCII, without a quote or a backslash.
    package var isPlainText: Bool { endOfPlainText(from: 0) == count }

    /// The offset of the first byte from `start` on that is a quote, a backslash or not printable ASCII.
    @inline(__always)
    func endOfPlainText(from start: Int) -> Int {
        var offset = start
        while offset &+ 8 <= count {
            let word = UnsafeRawBufferPointer(self).loadUnaligned(fromByteOffset: offset, as: UInt64.self)
            let special = Self.specialBits(in: word.littleEndian)
            if special != 0 { return offset &+ special.trailingZeroBitCount / 8 }
            offset &+= 8
        }
        while offset < count, self[offset] &- 0x20 < 0x5F, self[offset] != 0x22, self[offset] != 0x5C { offset &+= 1 }
        return offset
    }

    /// Looks at eight bytes at once. The lowest bit that is set lies in the first of them that is not plain text.
    @inline(__always)
    private static func specialBits(in word: UInt64) -> UInt64 {
        let ones: UInt64 = 0x0101_0101_0101_0101
        let quotes = (word ^ (ones &* 0x22)) &- ones
        let backslashes = (word ^ (ones &* 0x5C)) &- ones
        return (quotes | backslashes | (word &- ones &* 0x20) | (word &+ ones) | word) & (ones &* 0x80)
    }
}
