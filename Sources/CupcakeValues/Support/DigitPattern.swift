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

    /// The shape, filled in with the last digits of the number.
    func text(of digits: Int) -> String {
        String(unsafeUninitializedCapacity: length) { text in
            fill(text, with: digits)
            return length
        }
    }

    /// The same as a JSON string, without making a `String` of it first.
    func write(_ digits: Int, to writer: inout JSONWriter) {
        writer.value(plainLength: length) { fill($0, with: digits) }
    }

    private func fill(_ text: UnsafeMutableBufferPointer<UInt8>, with digits: Int) {
        var rest = digits.magnitude
        for offset in (0..<length).reversed() {
            text[offset] = shape.utf8Start[offset]
            guard text[offset] == UInt8(ascii: "#") else { continue }
            text[offset] = UInt8(ascii: "0") + UInt8(rest % 10)
            rest /= 10
        }
    }
}

extension JSONWriter {
    package mutating func member(_ name: StaticString, _ day: Day) {
        key(name)
        Day.pattern.write(day.digits, to: &self)
    }

    package mutating func member(_ name: StaticString, _ time: Timestamp) {
        key(name)
        Timestamp.pattern.write(time.digits, to: &self)
    }
}
