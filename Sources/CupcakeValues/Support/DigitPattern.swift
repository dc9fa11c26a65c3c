import JSON

/// Text of a fixed shape in which each `#` stands for a digit, such as `####-##-##`.
struct DigitPattern {
    private let shape: StaticString

    init(_ shape: StaticString) { self.shape = shape }

    var length: Int { shape.utf8CodeUnitCount }

    /// The digits of text that starts with this shape, as one number.
    func digits(in text: Bytes) -> Int? {
        guard text.count >= length else { return nil }
        var value = 0
        var offset = 0
        while offset < length {
            let symbol = shape.utf8Start[offset]
            guard symbol == UInt8(ascii: "#") ? text[offset].isDigit : text[offset] == symbol else { return nil }
            if symbol == UInt8(ascii: "#") { value = value * 10 + Int(text[offset] - UInt8(ascii: "0")) }
            offset += 1
        }
        return value
    }

    /// Writes `length` bytes: the shape, with each pair of digits in it taken from one of the numbers.
    @inline(__always)
    func write<let count: Int>(_ pairs: InlineArray<count, Int>, into text: UnsafeMutablePointer<UInt8>) {
        text.initialize(from: shape.utf8Start, count: length)
        var offset = 0
        for index in pairs.indices {
            if shape.utf8Start[offset] != UInt8(ascii: "#") { offset += 1 }
            let (tens, ones) = UInt8(truncatingIfNeeded: pairs[index]).quotientAndRemainder(dividingBy: 10)
            text[offset] = UInt8(ascii: "0") + tens
            text[offset + 1] = UInt8(ascii: "0") + ones
            offset += 2
        }
    }

    func text<let count: Int>(_ pairs: InlineArray<count, Int>) -> String {
        String(unsafeUninitializedCapacity: length) { text in
            if let start = text.baseAddress { write(pairs, into: start) }
            return length
        }
    }
}

extension JSONWriter {
    package mutating func member(_ name: StaticString, _ day: Day) {
        key(name)
        value(length: Day.pattern.length) { Day.pattern.write(day.digitPairs, into: $0) }
    }

    package mutating func member(_ name: StaticString, _ time: Timestamp) {
        key(name)
        value(length: Timestamp.pattern.length) { Timestamp.pattern.write(time.digitPairs, into: $0) }
    }
}
