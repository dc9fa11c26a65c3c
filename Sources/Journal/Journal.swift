import Glibc
import JSON
import Posix

/// Where a record starts.
package struct Position: Equatable, Sendable {
    let segment: UInt32
    let offset: UInt32

    package static let nowhere = Position(segment: 0, offset: 0)

    init(segment: Int, offset: Int) { (self.segment, self.offset) = (UInt32(segment), UInt32(clamping: offset)) }
}

/// JSON objects that are to become records, in one buffer.
package struct Payloads: Sendable {
    fileprivate var bytes: [UInt8] = []
    fileprivate var ends: [Int] = []

    package init() {}

    package init(_ object: [UInt8]) { (bytes, ends) = (object, [object.count]) }

    package var count: Int { ends.count }

    package var byteCount: Int { bytes.count }

    package mutating func removeAll(keepingCapacity: Bool) {
        bytes.removeAll(keepingCapacity: keepingCapacity)
        ends.removeAll(keepingCapacity: keepingCapacity)
    }

    package mutating func append(_ object: Bytes) {
        bytes += object
        ends.append(bytes.count)
    }
}

/// Appends records durably. It knows nothing of what they mean.
package struct Journal: Sendable {
    package static let usualSegmentSize = 16 << 20

    private let disk: any Disk
    private let segmentSize: Int
    private var segment = 1
    /// How much of the newest segment is synced.
    private var length = 0
    /// Nil whenever the file may differ from what was synced.
    private var file: (any DiskFile)?
    package private(set) var nextSequence = 1
    package private(set) var isSealed = true
    /// Where the start put a torn tail, if it found one.
    package private(set) var cutTail: (size: Int, path: String)?

    /// Shows `replay` each segment, and then makes ready to append. A journal that is refused is left untouched.
    package init(
        _ disk: any Disk, segmentSize: Int = usualSegmentSize, replay: (Segment) throws(JournalError) -> Void
    ) throws(JournalError) {
        self.disk = disk
        self.segmentSize = segmentSize
        var survey = try Survey(disk)
        var newest = Segment(number: 1, bytes: [], length: 0)
        try survey.forEach { segment throws(JournalError) in
            if let damage = segment.damage.first { throw .damaged(damage.description) }
            try replay(segment)
            newest = segment
        }
        (segment, length, nextSequence) = (newest.number, newest.length, survey.nextSequence)
        do { try recover(newest) } catch { throw .system(error) }
    }

    private mutating func recover(_ newest: Segment) throws(SystemError) {
        try disk.makeDirectory(Layout.journal)
        try disk.syncDirectory(".")
        if !newest.tornTail.isEmpty {
            let path = try disk.setAside(newest.tornTail, as: "torn-tail")
            cutTail = (newest.tornTail.count, path)
        }
        // The last batch may be only in memory, where a failed sync leaves it looking clean. Writing it again cures that.
        let last = newest.records.last
        let start = newest.records.first { $0.batch == last?.batch }?.range.lowerBound ?? 0
        try disk.open(Layout.segment(segment), .write).write(Array(newest.bytes[start..<length]), at: start)
        _ = try settledFile()
        isSealed = last?.isSeal ?? (segment == 1)
        try mark(closed: false)
    }

    /// A last seal is left out, since losing it loses nothing.
    private func mark(closed: Bool) throws(SystemError) {
        try Marker(segment: segment, sequence: nextSequence - (isSealed ? 2 : 1), isClosed: closed).write(to: disk)
    }

    /// Notes that this is the journal's end. Nothing may be appended afterwards.
    package mutating func close() throws(SystemError) {
        if !isSealed { try seal() }
        _ = try settledFile()
        try mark(closed: true)
    }

    /// Returns once the records are synced. After an error they may turn up at the next start, but only if nothing
    /// is appended first.
    @discardableResult
    package mutating func append(_ payloads: Payloads) throws(SystemError) -> [Position] {
        if length >= segmentSize { try startSegment() }
        let positions = try write(payloads)
        isSealed = false
        return positions
    }

    /// Makes the last batch provably synced, so that damage to it cannot pass for a torn tail.
    package mutating func seal() throws(SystemError) {
        guard length < segmentSize else { return try startSegment() }
        try write(Payloads(Record.seal))
        isSealed = true
        // For damage that takes the seal too. An older marker is still true, so a failure here is no loss.
        try? mark(closed: false)
    }

    @discardableResult
    private mutating func write(_ payloads: Payloads) throws(SystemError) -> [Position] {
        let target = try settledFile()
        var text: [UInt8] = []
        var positions: [Position] = []
        text.reserveCapacity(payloads.bytes.count + 80 * payloads.count)
        positions.reserveCapacity(payloads.count)
        for (index, end) in payloads.ends.enumerated() {
            positions.append(Position(segment: segment, offset: length + text.count))
            let payload = payloads.bytes[(index == 0 ? 0 : payloads.ends[index - 1])..<end]
            Record.append(payload, sequence: nextSequence + index, batch: nextSequence, to: &text)
        }
        do {
            try target.write(text, at: length)
            try target.sync()
        } catch {
            // A second sync would prove nothing, so the batch is cut off: now if possible, or else before the next.
            file = nil
            _ = try? settledFile()
            throw error
        }
        // The file stays open, so that every later batch fails here too and whatever took its place is left alone.
        guard try !target.isDeleted() else {
            let path = "\(disk.location)/\(Layout.segment(segment))"
            throw SystemError(ENOENT, "go on until a restart, since \(path) was deleted or replaced")
        }
        length += text.count
        nextSequence += payloads.count
        return positions
    }

    /// The newest segment, durably holding just what has been synced.
    private mutating func settledFile() throws(SystemError) -> any DiskFile {
        if let file { return file }
        let opened = try disk.open(Layout.segment(segment), .write)
        try opened.truncate(to: length)
        try opened.sync()
        try disk.syncDirectory(Layout.journal)
        file = opened
        return opened
    }

    /// Nothing changes until the new segment is sealed and marked, so after a failure the next append starts over.
    private mutating func startSegment() throws(SystemError) {
        _ = try settledFile()
        var next = self
        (next.segment, next.length, next.file) = (segment + 1, 0, nil)
        try next.write(Payloads(Record.seal))
        next.isSealed = true
        try next.mark(closed: false)
        self = next
    }

    /// Replaces a record's line with one of the same length, atomically.
    package mutating func replaceRecord(at position: Position, with line: [UInt8]) throws(SystemError) {
        _ = try settledFile()
        let (path, start) = (Layout.segment(Int(position.segment)), Int(position.offset))
        guard var bytes = try disk.contents(of: path), start + line.count <= bytes.count else { return }
        bytes.replaceSubrange(start..<start + line.count, with: line)
        file = nil
        try disk.replace(path, with: bytes)
    }
}
