import JSON
import Posix
import Sodium

/// One intact line: `{"v":3,"seq":7,"batch":5,` then its payload's members, then `,"crc":"0123abcd"}`.
package struct Record: Sendable {
    /// The format that is written. Every older one is read.
    package static let newestFormat = 3
    /// A sequence number has at most 18 digits.
    static let sequenceLimit = 1_000_000_000_000_000_000
    static let opening = Array("{\"v\":".utf8)
    /// Proves that the batch before it was synced.
    static let seal = Payload(Array("{\"seal\":true}".utf8))
    /// Lets the next sequence number jump, where a repair or a restore has lost records.
    static let gap = Payload(Array("{\"gap\":true}".utf8))
    private static let endingLength = ",\"crc\":\"0123abcd\"}\n".utf8.count

    /// Where it stands in the text that it was read from, with its line break.
    package let range: Range<Int>
    package let sequence: Int
    /// The sequence number of the first record that was written and synced together with it.
    let batch: Int
    /// Whether a newer version wrote it. The checksum is right, so this is not damage.
    let isNewerFormat: Bool
    let isSeal: Bool
    package let isGap: Bool
    let checksum: UInt32
    let format: Int
    /// Where its payload's members start, counted from the start of its line.
    private let headerLength: Int

    /// The record that starts at `offset`, if it is whole and its checksum is right.
    init?(in text: Bytes, at offset: Int) {
        guard let lineBreak = text.offset(of: 0x0A, from: offset), lineBreak - offset >= Self.endingLength else {
            return nil
        }
        var body = Bytes(rebasing: text[offset...lineBreak].dropLast(Self.endingLength))
        var ending = Bytes(rebasing: text[offset + body.count...lineBreak])
        checksum = crc32(of: body)
        guard ending.take(",\"crc\":\""), ending.takeChecksum() == checksum, ending.take("\"}\n"),
            body.take("{\"v\":"), let format = body.takeNumber()
        else { return nil }
        let sequence = body.take(",\"seq\":") ? body.takeNumber() : nil
        let batch = body.take(",\"batch\":") ? body.takeNumber() : nil
        range = offset..<lineBreak + 1
        isNewerFormat = format > Self.newestFormat || sequence == nil || batch == nil
        self.sequence = sequence ?? 0
        self.batch = batch ?? 0
        self.format = format
        headerLength = range.count - Self.endingLength - body.count
        isSeal = body.take(",\"seal\":")
        isGap = body.take(",\"gap\":")
    }

    /// The record that fills a line, which ends in its line break.
    package init?(line: [UInt8]) {
        guard let record = line.withUnsafeBufferPointer({ Record(in: $0, at: 0) }) else { return nil }
        self = record
    }

    /// The first record from `offset` on. It need not start a line, since damage can take a line break.
    static func first(in text: Bytes, from offset: Int) -> Record? {
        for start in offset..<max(offset, text.count) where text[start] == opening[0] {
            if text[start...].starts(with: opening), let record = Record(in: text, at: start) { return record }
        }
        return nil
    }

    /// This record's line with another payload, filled up with spaces to its present length. Nil if that is too long.
    package func line(holding payload: Payload) -> [UInt8]? {
        let room = range.count - Self.line(payload, sequence: sequence, batch: batch).count
        guard room >= 0 else { return nil }
        var padded = payload.object
        padded.insert(contentsOf: repeatElement(0x20, count: room), at: padded.count - 1)
        return Self.line(Payload(padded, format: payload.format), sequence: sequence, batch: batch)
    }

    static func line(_ payload: Payload, sequence: Int, batch: Int) -> [UInt8] {
        FramedRecords([payload], firstSequence: sequence, batch: batch).text
    }

    /// Its payload's members, in the text that it was read from.
    func members(in text: Bytes) -> Bytes {
        Bytes(rebasing: text[range].dropFirst(headerLength + 1).dropLast(Self.endingLength))
    }
}

/// Each of these reads from the front of the text, and moves past what it has read.
extension Bytes {
    fileprivate mutating func take(_ literal: StaticString) -> Bool {
        let wanted = Bytes(start: literal.utf8Start, count: literal.utf8CodeUnitCount)
        guard starts(with: wanted) else { return false }
        self = Bytes(rebasing: dropFirst(wanted.count))
        return true
    }

    fileprivate mutating func takeNumber() -> Int? {
        var value = 0
        var length = 0
        while length < Swift.min(count, 18), self[length] &- UInt8(ascii: "0") < 10 {
            value = value * 10 + Int(self[length] - UInt8(ascii: "0"))
            length += 1
        }
        self = Bytes(rebasing: dropFirst(length))
        return length == 0 ? nil : value
    }

    /// Eight hex digits. They must be in lower case, so that no changed byte goes unnoticed.
    fileprivate mutating func takeChecksum() -> UInt32? {
        let digits = Bytes(rebasing: prefix(8))
        var sum = UInt32.zero
        guard withUnsafeMutableBytes(of: &sum, { Sodium.decode(lowercaseHex: digits, into: $0) }) else { return nil }
        self = Bytes(rebasing: dropFirst(8))
        return sum.bigEndian
    }
}
