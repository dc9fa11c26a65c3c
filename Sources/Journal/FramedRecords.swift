import JSON
import Sodium

/// The lines of records that are to be written and synced together. `Record` reads such lines.
package struct FramedRecords: Sendable {
    /// What a line has besides its payload, if its numbers have up to 12 digits.
    private static let usualFrameSize = 64

    private(set) var text: [UInt8] = []
    /// Each record's sequence number and checksum, and where its line starts in the text.
    private(set) var starts: [(sequence: Int, checksum: UInt32, offset: Int)] = []
    /// The sequence number that is due after them.
    private(set) var nextSequence: Int
    private(set) var endsInSeal = false
    private let batch: Int

    /// `batch` differs from `firstSequence` only where a record is written again in its old place.
    init(_ payloads: [Payload], firstSequence: Int, batch: Int? = nil) {
        nextSequence = firstSequence
        self.batch = batch ?? firstSequence
        text.reserveCapacity(payloads.reduce(0) { $0 + $1.object.count + Self.usualFrameSize })
        var writer = JSONWriter()
        for payload in payloads {
            append(payload, with: &writer)
            nextSequence += 1
        }
    }

    init(seal: Payload, sequence: Int) {
        self.init([seal], firstSequence: sequence)
        endsInSeal = true
    }

    /// Takes the records after `lastSequence` from another log's lines. They become one batch, since they will be synced
    /// as one. Nil if a line is not an intact record, or if a record is missing.
    package init?(copying lines: [UInt8], after lastSequence: Int) {
        self.init([], firstSequence: lastSequence + 1)
        var writer = JSONWriter()
        var mayJump = false
        for piece in TextPiece.all(in: lines) {
            guard let record = piece.record, let payload = piece.payload else { return nil }
            guard record.sequence > lastSequence else { continue }
            guard record.sequence == nextSequence || mayJump && record.sequence > nextSequence else { return nil }
            nextSequence = record.sequence
            append(payload, with: &writer)
            if !record.isGap { nextSequence += 1 }
            mayJump = record.isGap
            endsInSeal = record.isSeal
        }
    }

    /// Each record's sequence number and line.
    package var lines: [(sequence: Int, line: [UInt8])] {
        zip(starts, starts.dropFirst().map(\.offset) + [text.count]).map { ($0.sequence, Array(text[$0.offset..<$1])) }
    }

    private mutating func append(_ payload: Payload, with writer: inout JSONWriter) {
        var checksum = UInt32.zero
        let line = writer.rewrite { writer in
            writer.object { writer in
                writer.member("v", payload.format)
                writer.member("seq", nextSequence)
                writer.member("batch", batch)
                payload.object.dropFirst().dropLast().withUnsafeBufferPointer { writer.value(encoded: $0) }
                checksum = crc32(of: writer.written)
                writer.member("crc", withUnsafeBytes(of: checksum.bigEndian, Sodium.hex))
            }
        }
        starts.append((nextSequence, checksum, text.count))
        text += line
        text.append(0x0A)
    }
}
