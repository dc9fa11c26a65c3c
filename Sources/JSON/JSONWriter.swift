/// Writes compact JSON, putting the commas in by itself.
@usableFromInline package struct JSONWriter: ~Copyable {
    @usableFromInline var storage: UnsafeMutablePointer<UInt8>
    @usableFromInline var capacity = 1000
    @usableFromInline var count = 0
    @usableFromInline var needsComma = false

    package init() { storage = .allocate(capacity: capacity) }

    deinit { storage.deallocate() }

    /// What has been written. Valid until the next change to the writer.
    @inlinable package var written: Bytes { Bytes(start: storage, count: count) }

    /// Starts afresh in the same memory, and gives what `body` writes.
    @inlinable package mutating func rewrite(_ body: (inout JSONWriter) -> Void) -> Bytes {
        (count, needsComma) = (0, false)
        body(&self)
        return written
    }

    package static func bytes(_ body: (inout JSONWriter) -> Void) -> [UInt8] {
        var writer = JSONWriter()
        body(&writer)
        return Array(writer.written)
    }

    /// The bytes of one object whose members `body` writes.
    package static func object(_ body: (inout JSONWriter) -> Void) -> [UInt8] {
        bytes { $0.object(body) }
    }

    // MARK: Containers

    @inlinable
    package mutating func object(_ body: (inout JSONWriter) -> Void) { enclose("{", "}", body) }

    @inlinable
    package mutating func array(_ body: (inout JSONWriter) -> Void) { enclose("[", "]", body) }

    @inlinable
    package mutating func object(_ name: StaticString, _ body: (inout JSONWriter) -> Void) {
        key(name)
        object(body)
    }

    @inlinable
    package mutating func array<Element>(
        _ name: StaticString, _ elements: some Sequence<Element>, _ body: (inout JSONWriter, Element) -> Void
    ) {
        key(name)
        array { writer in
            for element in elements { body(&writer, element) }
        }
    }

    /// Writes a list of objects, whose members `body` writes.
    @inlinable @inline(__always)
    package mutating func objects<Element>(
        _ name: StaticString, _ elements: [Element], _ body: (inout JSONWriter, Element) -> Void
    ) {
        key(name)
        enclose("[", "]") { writer in
            elements.lendEach { element in writer.object { body(&$0, element) } }
        }
    }

    @inlinable @inline(__always)
    mutating func enclose(_ opener: Unicode.Scalar, _ closer: Unicode.Scalar, _ body: (inout Self) -> Void) {
        beginValue(length: 1)[0] = UInt8(ascii: opener)
        needsComma = false
        body(&self)
        append(closer)
        needsComma = true
    }

    // MARK: Members. One whose value is nil is left out, unless it is `orNull`.

    @inlinable @inline(__always)
    package mutating func key(_ name: StaticString) {
        let length = name.utf8CodeUnitCount
        let start = beginValue(length: length + 3)
        start[0] = UInt8(ascii: "\"")
        (start + 1).initialize(from: name.utf8Start, count: length)
        (start[length + 1], start[length + 2]) = (UInt8(ascii: "\""), UInt8(ascii: ":"))
        needsComma = false
    }

    package mutating func key(text name: String) {
        value(name)
        endKey()
    }

    @inlinable @inline(__always)
    package mutating func member(_ name: StaticString, _ text: String?) {
        guard let text else { return }
        key(name)
        value(text)
    }

    @inlinable @inline(__always)
    package mutating func member(_ name: StaticString, _ number: Int?) {
        guard let number else { return }
        key(name)
        value(number)
    }

    @inlinable @inline(__always)
    package mutating func member(_ name: StaticString, _ flag: Bool?) {
        guard let flag else { return }
        key(name)
        value(flag)
    }

    package mutating func member(_ name: StaticString, orNull text: String?) {
        key(name)
        if let text { value(text) } else { null() }
    }

    package mutating func member(_ name: StaticString, orNull number: Int?) {
        key(name)
        if let number { value(number) } else { null() }
    }

    package mutating func member(_ name: StaticString, _ texts: [String]) {
        key(name)
        enclose("[", "]") { writer in
            for text in texts { writer.value(text) }
        }
    }

    // MARK: Values

    package mutating func null() { literal("null") }

    @inlinable
    package mutating func value(_ flag: Bool) { flag ? literal("true") : literal("false") }

    /// The digits go straight to their place. Making a `String` of each number costs an order 10,000 instructions.
    @usableFromInline
    package mutating func value(_ number: Int) {
        var length = number < 0 ? 2 : 1
        var rest = number.magnitude
        while rest >= 10 { (length, rest) = (length &+ 1, rest / 10) }
        let start = beginValue(length: length)
        start[0] = UInt8(ascii: "-")
        var digit = start + length
        rest = number.magnitude
        repeat {
            digit -= 1
            digit.pointee = UInt8(ascii: "0") &+ UInt8(truncatingIfNeeded: rest % 10)
            rest /= 10
        } while rest > 0
    }

    @usableFromInline
    package mutating func value(_ text: String) {
        guard text.utf8.withContiguousStorageIfAvailable({ value(utf8: $0) }) == nil else { return }
        Array(text.utf8).withUnsafeBufferPointer { value(utf8: $0) }
    }

    /// Writes valid UTF-8 as a string. Every control character is escaped, so the result is safe in a terminal.
    package mutating func value(utf8 text: Bytes) {
        guard let source = text.baseAddress, text.isPlainText else { return value(escaping: text) }
        let start = beginValue(length: text.count + 2)
        (start + 1).initialize(from: source, count: text.count)
        (start[0], start[text.count + 1]) = (UInt8(ascii: "\""), UInt8(ascii: "\""))
    }

    @inline(never)
    private mutating func value(escaping text: Bytes) {
        literal("\"")
        defer { append("\"") }
        var offset = 0
        while offset < text.count {
            let end = text.endOfPlainText(from: offset)
            append(Bytes(rebasing: text[offset..<end]))
            offset = end < text.count ? appendSpecial(in: text, at: end) : end
        }
    }

    /// Writes a string of so many bytes that need no escaping, which `fill` must all write.
    @inlinable @inline(__always)
    package mutating func value(plainLength length: Int, _ fill: (UnsafeMutableBufferPointer<UInt8>) -> Void) {
        let start = beginValue(length: length + 2)
        fill(UnsafeMutableBufferPointer(start: start + 1, count: length))
        (start[0], start[length + 1]) = (UInt8(ascii: "\""), UInt8(ascii: "\""))
    }

    /// Writes text that is already JSON.
    package mutating func value(encoded text: Bytes) {
        let start = beginValue(length: text.count)
        if let source = text.baseAddress { start.initialize(from: source, count: text.count) }
    }

    package mutating func value(encoded text: [UInt8]) { text.withUnsafeBufferPointer { value(encoded: $0) } }

    /// Writes a parsed value again, without the white space and comments of its source.
    package mutating func value(_ json: JSON) {
        switch json.kind {
        case .null, .bool, .number: value(encoded: Array(json.source))
        case .string: json.withUTF8 { value(utf8: $0) }
        case .array:
            array { writer in
                for element in json.array ?? [] { writer.value(element) }
            }
        case .object:
            object { writer in
                for (key, member) in json.members {
                    writer.value(key)
                    writer.endKey()
                    writer.value(member)
                }
            }
        }
    }

    // MARK: Bytes

    private mutating func appendSpecial(in text: Bytes, at offset: Int) -> Int {
        let isLatinControl = text[offset] == 0xC2 && offset + 1 < text.count && text[offset + 1] < 0xA0
        let byte = text[isLatinControl ? offset + 1 : offset]
        if byte >= 0x80, !isLatinControl {
            append(Unicode.Scalar(byte))
            return offset + 1
        }
        var escaped =
            switch Unicode.Scalar(byte) {
            case "\"", "\\": "\\\(Unicode.Scalar(byte))"
            case "\n": "\\n"
            default: "\\u00" + (byte < 16 ? "0" : "") + String(byte, radix: 16)
            }
        escaped.withUTF8 { append($0) }
        return offset + (isLatinControl ? 2 : 1)
    }

    @inlinable @inline(__always)
    mutating func literal(_ word: StaticString) {
        beginValue(length: word.utf8CodeUnitCount).initialize(from: word.utf8Start, count: word.utf8CodeUnitCount)
    }

    /// Puts in the comma if one is due, and gives the place for so many bytes, all of which must be written.
    @inlinable @inline(__always)
    mutating func beginValue(length: Int) -> UnsafeMutablePointer<UInt8> {
        reserve(length &+ 1)
        let (start, comma) = (storage + count, needsComma ? 1 : 0)
        (count, needsComma) = (count &+ comma &+ length, true)
        start[0] = UInt8(ascii: ",")
        return start + comma
    }

    @inlinable @inline(__always)
    mutating func endKey() {
        append(":")
        needsComma = false
    }

    @inlinable @inline(__always)
    mutating func append(_ byte: Unicode.Scalar) {
        reserve(1)
        storage[count] = UInt8(truncatingIfNeeded: byte.value)
        count &+= 1
    }

    @inlinable @inline(__always)
    mutating func append(_ bytes: Bytes) {
        guard let source = bytes.baseAddress else { return }
        reserve(bytes.count)
        (storage + count).initialize(from: source, count: bytes.count)
        count &+= bytes.count
    }

    @inlinable @inline(__always)
    mutating func reserve(_ extra: Int) {
        if extra > capacity &- count { grow(to: 2 * (count + extra)) }
    }

    @usableFromInline @inline(never)
    mutating func grow(to newCapacity: Int) {
        let larger = UnsafeMutablePointer<UInt8>.allocate(capacity: newCapacity)
        larger.initialize(from: storage, count: count)
        storage.deallocate()
        storage = larger
        capacity = newCapacity
    }
}
