import JSON
import Posix

/// Reads and checks a journal, a segment at a time, and changes nothing.
package struct JournalScanner: Sendable {
    let disk: any Disk
    /// Zero where there is no journal.
    package let segmentCount: Int
    package let marker: EndMarker?
    private var number = 0
    private(set) var nextSequence = 1
    /// Whether the next record may have any higher sequence number, as it may after damage or a gap record.
    private var mayJump = false

    package init(_ disk: any Disk) throws(JournalError) {
        self.disk = disk
        // The marker is read first. Beside a running daemon, a later one could name a segment that the listing lacks.
        marker = try EndMarker.read(from: disk)
        let names = try journaling { () throws(SystemError) in try disk.names(in: Layout.journal) }
        let numbers = names.compactMap(Layout.segmentNumber)
        segmentCount = max(marker?.segment ?? 0, numbers.max() ?? 0)
        // The marker lags by one segment at most. A stray file with a high number must not make a repair create all those below it.
        guard segmentCount <= max(numbers.count, marker.map { $0.segment + 1 } ?? numbers.count + 100) else {
            throw .strayFile("\(disk.location)/\(Layout.segment(segmentCount))")
        }
    }

    /// Goes on with this segment, and takes its first record's sequence number on trust.
    package mutating func skip(toSegment next: Int) {
        number = next - 1
        mayJump = next > 1
    }

    package mutating func next() throws(JournalError) -> Segment? {
        guard number < segmentCount else { return nil }
        number += 1
        let path = Layout.segment(number)
        guard let bytes = try journaling({ () throws(SystemError) in try disk.contents(of: path) }) else {
            mayJump = true
            let damage = Segment.Damage(
                range: 0..<0, sequence: nextSequence, description: "\(disk.location)/\(path) is missing")
            return Segment(number: number, newestNumber: segmentCount, bytes: [], damage: [damage], length: 0)
        }
        var segment = Segment(number: number, newestNumber: segmentCount, bytes: bytes, length: bytes.count)
        try bytes.withUnsafeBufferPointer { text throws(JournalError) in try read(text, into: &segment) }
        if number == segmentCount, !mayJump, let synced = marker?.sequence, nextSequence <= synced {
            note("is missing: the journal had reached record \(synced)", bytes.count..<bytes.count, in: &segment)
        }
        return segment
    }

    private mutating func read(_ text: Bytes, into segment: inout Segment) throws(JournalError) {
        var offset = 0
        while offset < text.count {
            guard let record = Record(in: text, at: offset) else {
                guard number < segmentCount || isProvenSynced(text, from: offset) else {
                    segment.length = offset
                    return
                }
                let end = Record.first(in: text, from: offset)?.range.lowerBound ?? text.count
                note("does not match its checksum", offset..<end, in: &segment)
                offset = end
                continue
            }
            guard !record.isNewerFormat else { throw .newerFormat(segment.place(of: offset, on: disk)) }
            if record.sequence < nextSequence {
                note("repeats record \(record.sequence)", record.range, in: &segment)
            } else {
                if record.sequence > nextSequence, !mayJump {
                    note("is record \(record.sequence), where \(nextSequence) is due", offset..<offset, in: &segment)
                }
                segment.records.append(record)
                nextSequence = record.sequence + (record.isGap ? 0 : 1)
                mayJump = record.isGap
            }
            offset = record.range.upperBound
        }
    }

    /// Tells damage from a torn write. A power cut can harm only the last batch, so a later batch proves damage.
    private func isProvenSynced(_ text: Bytes, from offset: Int) -> Bool {
        guard nextSequence > marker?.sequence ?? 0 else { return true }
        let later = sequence(first: Record.first(in: text, from: offset)) {
            $0.map { Record.first(in: text, from: $0.range.upperBound) }
        }
        return later.contains { $0.map { $0.batch > nextSequence || $0.isNewerFormat } == true }
    }

    private mutating func note(_ problem: String, _ range: Range<Int>, in segment: inout Segment) {
        let description = "\(segment.place(of: range.lowerBound, on: disk)) \(problem)"
        segment.damage.append(Segment.Damage(range: range, sequence: nextSequence, description: description))
        mayJump = true
    }
}
