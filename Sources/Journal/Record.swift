import CZlib
import Glibc
import JSON

/// One intact line: `{"v":1,"seq":7,"batch":5,` then its payload's members, then `,"crc":"0123abcd"}`.
package struct Record: Sendable {
    static let format = 1
    static let opening: StaticString = "{\"v\":"
    /// Proves that the batch before it was synced.
    static let seal = Array("{\"seal\":true}".utf8)
    /// Stands where a repair took records out.
    static let gap = Array("{\"gap\":true}".utf8)
    private static let endingLength = ",\"crc\":\"0123abcd\"}\n".utf8.count

    /// Where it stands in its segment, with its line break.
    package let range: Range<Int>
    package let sequence: Int
    /// The sequence number of the first record that was written and synced together with it.
    let batch: Int
    let isNewerFormat: Bool
    let isSeal: Bool
    package let isGap: Bool

    /// The record that starts at `offset`, if it is whole and its checksum is right.
    init?(in text: Bytes, at offset: Int) {
        guard let start = text.baseAddress?.advanced(by: offset), offset < text.count,
            let lineBreak = memchr(start, 0x0A, text.count - offset)
        else { return nil }
        let line = Bytes(start: start, count: UnsafeRawPointer(lineBreak) - UnsafeRawPointer(start) + 1)
        guard line.count > Self.endingLength else { return nil }
        var body = Bytes(rebasing: line[..<(line.count - Self.endingLength)])
        var ending = Bytes(rebasing: line[body.count...])
        guard ending.take(",\"crc\":\""), ending.takeHex() == Self.checksum(of: body), ending.take("\"}\n"),
            body.take(Self.opening), let format = body.takeNumber()
        else { return nil }
        range = offset..<offset + line.count
        isNewerFormat = format > Self.format
        let sequence = body.take(",\"seq\":") ? body.takeNumber() : nil
        let batch = body.take(",\"batch\":") ? body.takeNumber() : nil
        guard isNewerFormat || sequence != nil && batch != nil else { return nil }
        (self.sequence, self.batch) = (sequence ?? 0, batch ?? 0)
        isSeal = body.take(",\"seal\":")
        isGap = body.take(",\"gap\":")
    }

    /// The first record from `offset` on. It need not start a line, since damage can take a line break.
    static func first(in text: Bytes, from offset: Int) -> Record? {
        for start in offset..<max(offset, text.count) where text[start] == UInt8(ascii: "{") {
            var rest = Bytes(rebasing: text[start...])
            if rest.take(opening), let record = Record(in: text, at: start) { return record }
        }
        return nil
    }

    /// `payload` is a JSON object with at least one member.
    static func append(_ payload: ArraySlice<UInt8>, sequence: Int, batch: Int, to text: inout [UInt8]) {
        let start = text.count
        text.append(literal: "{\"v\":1,\"seq\":")
        text.append(number: sequence)
        text.append(literal: ",\"batch\":")
        text.append(number: batch)
        text.append(UInt8(ascii: ","))
        text += payload[payload.startIndex + 1..<payload.endIndex - 1]
        finish(&text, from: start)
    }

    package static func isIntact(_ line: [UInt8]) -> Bool {
        line.withUnsafeBufferPointer { Record(in: $0, at: 0) } != nil
    }

    /// The line with the right checksum for what it now holds.
    package static func refinished(_ line: [UInt8]) -> [UInt8] {
        var text = Array(line.dropLast(endingLength))
        finish(&text, from: 0)
        return text
    }

    private static func finish(_ text: inout [UInt8], from start: Int) {
        let sum = text[start...].withUnsafeBufferPointer(checksum)
        let digits: StaticString = "0123456789abcdef"
        text.append(literal: ",\"crc\":\"")
        for place in 0..<8 { text.append(digits.utf8Start[sum >> (28 - 4 * place) & 15]) }
        text.append(literal: "\"}\n")
    }

    private static func checksum(of bytes: Bytes) -> Int { Int(crc32_z(0, bytes.baseAddress, bytes.count)) }
}

extension [UInt8] {
    fileprivate mutating func append(literal: StaticString) {
        self += Bytes(start: literal.utf8Start, count: literal.utf8CodeUnitCount)
    }

    fileprivate mutating func append(number: Int) {
        let start = count
        var rest = number
        repeat {
            append(UInt8(ascii: "0") + UInt8(rest % 10))
            rest /= 10
        } while rest > 0
        withUnsafeMutableBufferPointer { $0[start...].reverse() }
    }
}

extension Bytes {
    fileprivate mutating func takeHex() -> Int? {
        guard count >= 8 else { return nil }
        var value = 0
        for digit in self[..<8] {
            guard digit &- UInt8(ascii: "0") < 10 || digit &- UInt8(ascii: "a") < 6 else { return nil }
            value = value << 4 | Int(digit & 15 &+ (digit >> 6) &* 9)
        }
        self = Bytes(rebasing: self[8...])
        return value
    }
}
