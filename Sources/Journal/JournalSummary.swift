import Archive
import Posix

/// A summary of a journal's synced records. The checkpoint saves one, so that a start need not read them all again.
package struct JournalSummary: Sendable {
    fileprivate struct SegmentSummary: Archivable, BitwiseCopyable {
        var length = 0
        /// A sum over the records' checksums and offsets, which changes if any record does.
        var digest = 0
        /// The file's time of change when the digest was last known to be right. It is 0 for the newest segment.
        var changeNanoseconds = 0
    }

    private(set) var sequenceIndex = SequenceIndex()
    private var segments: [SegmentSummary] = []
    /// How often a segment's file has changed since the start, other than by an append. A saved summary is then out of date.
    package private(set) var rewriteCount = 0
    /// The segments that the start did not read, because their files had not changed.
    package private(set) var unreadSegments: [Int] = []

    package init() {}

    package var lastSequence: Int { sequenceIndex.lastSequence }

    /// Whether a start can resume from this summary. That needs a record in the newest segment.
    package var isResumable: Bool { segments.last?.length ?? 0 > 0 }

    var end: Position { Position(segment: max(segments.count, 1), offset: segments.last?.length ?? 0) }

    // MARK: Following the journal

    mutating func add(_ sequence: Int, checksum: UInt32, at position: Position) {
        sequenceIndex.add(sequence, at: position)
        change(segment: Int(position.segment)) { $0.digest &+= Self.digest(checksum, at: Int(position.offset)) }
    }

    mutating func setEnd(sequence: Int, segment: Int, length: Int) {
        sequenceIndex.setEnd(sequence: sequence, segment: segment, length: length)
        change(segment: segment) { $0.length = length }
    }

    /// Call it when a segment will no longer be appended to.
    mutating func finish(segment number: Int, on disk: any Disk) {
        change(segment: number) { $0.changeNanoseconds = Self.changeTime(ofSegment: number, on: disk) ?? 0 }
    }

    mutating func noteRewrite(ofSegment number: Int, replacing: [(old: Record, new: UInt32)], on disk: any Disk) {
        for (old, new) in replacing {
            let offset = old.range.lowerBound
            change(segment: number) {
                $0.digest &+= Self.digest(new, at: offset) &- Self.digest(old.checksum, at: offset)
            }
        }
        if number < segments.count { finish(segment: number, on: disk) }
        rewriteCount += 1
    }

    // MARK: Comparing

    /// Checks a saved summary against the newest of its segments, and against any whose file has changed since.
    package mutating func confirm(on disk: any Disk) throws(UnusableArchive) {
        for (number, summary) in zip(1..., segments) {
            let isNewest = number == segments.count
            if !isNewest, Self.changeTime(ofSegment: number, on: disk) == summary.changeNanoseconds {
                unreadSegments.append(number)
                continue
            }
            guard let found = try? Segment(number: number, on: disk), found.damage.isEmpty,
                isNewest || found.length == summary.length,
                Self.digest(of: found, upTo: summary.length) == summary.digest
            else { throw UnusableArchive("\(Layout.segment(number)) is not as it was") }
            if !isNewest { noteRewrite(ofSegment: number, replacing: [], on: disk) }
        }
    }

    private mutating func change(segment number: Int, _ edit: (inout SegmentSummary) -> Void) {
        while segments.count < number { segments.append(SegmentSummary()) }
        edit(&segments[number - 1])
    }

    private static func changeTime(ofSegment number: Int, on disk: any Disk) -> Int? {
        try? disk.status(of: Layout.segment(number)).changeNanoseconds
    }

    private static func digest(of segment: Segment, upTo length: Int) -> Int {
        segment.records.lazy.filter { $0.range.upperBound <= length }
            .reduce(0) { $0 &+ digest($1.checksum, at: $1.range.lowerBound) }
    }

    private static func digest(_ checksum: UInt32, at offset: Int) -> Int { (Int(checksum) + 1) &* (offset + 1) }
}

extension JournalSummary: Archivable {
    package init(from archive: inout ArchiveReader) throws(UnusableArchive) {
        sequenceIndex = try archive.read()
        segments = try archive.read()
    }

    package func write(to archive: inout ArchiveWriter) { archive.write(sequenceIndex, segments) }
}
