import JSON

/// The lines of records that are to be written and synced together.
package struct FramedRecords: Sendable {
    private(set) var text: [UInt8] = []
    /// Each record's sequence number and checksum, and where its line starts in the text.
    private(set) var starts: [(sequence: Int, checksum: UInt32, offset: Int)] = []
    /// The sequence number that is due after them.
    private(set) var nextSequence: Int
    private(set) var endsInSeal = false

    init(_ payloads: Payloads, firstSequence: Int) {
        nextSequence = firstSequence
        var lines = RecordWriter()
        lines.text.reserveCapacity(payloads.byteCount + 80 * payloads.count)
        starts.reserveCapacity(payloads.count)
        payloads.forEach { object, format in
            let offset = lines.text.count
            let checksum = lines.append(object: object, format: format, sequence: nextSequence, batch: firstSequence)
            starts.append((nextSequence, checksum, offset))
            nextSequence += 1
        }
        text = lines.text
    }

    init(seal: Payload, sequence: Int) {
        self.init(Payloads([seal]), firstSequence: sequence)
        endsInSeal = true
    }

    /// Takes the records after `lastSequence` from another log's lines. They become one batch, since they will be synced
    /// as one. Nil if a line is not an intact record, or if a record is missing.
    package init?(copying lines: [UInt8], after lastSequence: Int) {
        nextSequence = lastSequence + 1
        var copy = RecordWriter()
        var mayJump = false
        var offset = 0
        while offset < lines.count {
            guard let record = lines.withUnsafeBufferPointer({ Record(in: $0, at: offset) }) else { return nil }
            offset = record.range.upperBound
            guard record.sequence > lastSequence else { continue }
            guard record.sequence == nextSequence || mayJump && record.sequence > nextSequence else { return nil }
            let start = copy.text.count
            let checksum = lines.withUnsafeBufferPointer {
                copy.append(
                    members: record.members(in: $0), format: record.format, sequence: record.sequence,
                    batch: lastSequence + 1)
            }
            starts.append((record.sequence, checksum, start))
            nextSequence = record.sequence + (record.isGap ? 0 : 1)
            mayJump = record.isGap
            endsInSeal = record.isSeal
        }
        text = copy.text
    }

    /// Each record's sequence number and line.
    package var lines: [(sequence: Int, line: [UInt8])] {
        zip(starts, starts.dropFirst().map(\.offset) + [text.count]).map { ($0.sequence, Array(text[$0.offset..<$1])) }
    }
}
