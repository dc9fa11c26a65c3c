import Archive

/// Finds a record by its sequence number. It marks one record in every 64 KiB, from which the caller reads on.
struct SequenceIndex {
    /// The records from one mark to the next.
    struct Span {
        let start: Position
        /// Nil if it runs to the end of a segment that is no longer written.
        let length: Int?
        let lastSequence: Int
    }

    private struct Mark {
        let sequence: Int
        let position: Position
    }

    private static let spacing: UInt32 = 64 << 10

    private var marks = PagedArray<Mark>()
    private var end = Position.nowhere
    private(set) var lastSequence = 0

    /// Call it for every record, in order. It marks each segment's first, and then one for every `spacing` bytes.
    mutating func add(_ sequence: Int, at position: Position) {
        if let last = marks.last?.position, last.segment == position.segment,
            position.offset - last.offset < Self.spacing
        {
            return
        }
        marks.append(Mark(sequence: sequence, position: position))
    }

    mutating func setEnd(sequence: Int, segment: Int, length: Int) {
        lastSequence = sequence
        end = Position(segment: segment, offset: length)
    }

    /// The span that has the first record after this sequence number, or nil if there is no such record.
    func span(after sequence: Int) -> Span? {
        guard sequence < lastSequence, marks.count > 0 else { return nil }
        let low = max(marks.firstIndex(ofSortedWhere: { $0.sequence > sequence + 1 }), 1)
        let start = marks[low - 1].position
        let next = low < marks.count ? marks[low] : Mark(sequence: lastSequence + 1, position: end)
        let length = next.position.segment == start.segment ? Int(next.position.offset - start.offset) : nil
        return Span(start: start, length: length, lastSequence: next.sequence - 1)
    }
}

extension SequenceIndex: Archivable {
    init(from archive: inout ArchiveReader) throws(UnusableArchive) {
        marks = try archive.read()
        end = try archive.read()
        lastSequence = try archive.read()
    }

    func write(to archive: inout ArchiveWriter) { archive.write(marks, end, lastSequence) }
}
