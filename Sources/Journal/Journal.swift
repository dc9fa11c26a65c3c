import Posix

/// The event log as JSON Lines files on one disk.
package final class Journal: EventLog {
    package static let usualSegmentSize = 16 << 20

    struct End {
        var writer: SegmentWriter
        /// Whether the last record is a seal, or there is no record at all.
        var isSealed: Bool
        /// Set until `finishOpening` has succeeded: the bytes that follow the last whole record, if any.
        var tailToSetAside: ArraySlice<UInt8>?
    }

    let disk: any Disk
    /// This lock is held during each sync, so readers must not take it.
    let end: Locked<End>
    package let summary: Locked<JournalSummary>
    let segmentSize: Int
    /// The size of the unfinished write that opening found at the journal's end, or 0.
    package let tornByteCount: Int

    /// Shows `replay` each segment, and then makes ready to append. A journal that is refused is left untouched.
    ///
    /// Records that `known` covers are not replayed. Call `confirm(on:)` on it first.
    package init(
        _ disk: any Disk, after known: JournalSummary = JournalSummary(), segmentSize: Int = usualSegmentSize,
        replay: (Segment) throws(JournalError) -> Void
    ) throws(JournalError) {
        var scanner = try JournalScanner(disk)
        scanner.skip(toSegment: Int(known.end.segment))
        var newest = Segment(number: 1, newestNumber: 1, bytes: [], length: 0)
        var summary = known
        while var segment = try scanner.next() {
            if let damage = segment.damage.first { throw .damaged(damage.description) }
            newest = segment
            segment.records.removeAll { newest.position(of: $0) < known.end }
            try replay(segment)
            for record in segment.records {
                summary.add(record.sequence, checksum: record.checksum, at: segment.position(of: record))
            }
            summary.setEnd(sequence: scanner.nextSequence - 1, segment: segment.number, length: segment.length)
            if segment.number < scanner.segmentCount { summary.finish(segment: segment.number, on: disk) }
        }
        self.disk = disk
        self.segmentSize = segmentSize
        self.summary = Locked(summary)
        tornByteCount = newest.tornTail.count
        do { end = Locked(try Self.recover(newest, nextSequence: scanner.nextSequence, on: disk)) } catch {
            throw .system(error)
        }
        // On a full disk the journal can still be read. The first write then finishes the opening.
        do { try end.withLock { end throws(SystemError) in try finishOpening(&end) } } catch {
            guard error.isDiskFull else { throw .system(error) }
        }
    }

    /// Makes every record that was read durable. That takes no new space.
    private static func recover(_ newest: Segment, nextSequence: Int, on disk: any Disk) throws(SystemError) -> End {
        try disk.makeDirectory(Layout.journal)
        try disk.syncDirectory(".")
        // After a failed sync, the last batch may be only in the page cache, marked clean. So it is written again.
        let last = newest.records.last
        let start = newest.records.first { $0.batch == last?.batch }?.range.lowerBound ?? 0
        let file = try disk.open(Layout.segment(newest.number), .write)
        try file.write(Array(newest.bytes[start..<newest.length]), at: start)
        try file.sync()
        try disk.syncDirectory(Layout.journal)
        let writer = try SegmentWriter(
            file, number: newest.number, length: newest.length, nextSequence: nextSequence, on: disk)
        return End(writer: writer, isSealed: last?.isSeal ?? (newest.number == 1), tailToSetAside: newest.tornTail)
    }

    /// Moves a torn tail to `set-aside/`, and marks the journal as open. Nothing may be written before that.
    func finishOpening(_ end: inout End) throws(SystemError) {
        guard let tail = end.tailToSetAside else { return }
        if !tail.isEmpty { _ = try disk.setAside(tail, as: Layout.tornTail) }
        end.tailToSetAside = []
        try end.writer.ensureDurable()
        try EndMarker(end, isClosed: false).write(to: disk)
        end.tailToSetAside = nil
    }

    package var lastSequence: Int { summary.withLock { $0.lastSequence } }

    package var isSealed: Bool { end.withLock { $0.isSealed } }

    package func append(_ payloads: [Payload]) -> AppendOutcome {
        end.withLock { end in
            do throws(SystemError) {
                let positions = try append(payloads, to: &end)
                return .committed(positions, lastSequence: end.writer.nextSequence - 1)
            } catch {
                return end.writer.isDurable || end.tailToSetAside != nil ? .refused(error) : .unknown(error)
            }
        }
    }

    /// Numbers the next record after `last`. Consumers may have seen the numbers up to there, in records that are now lost.
    package func skipSequenceNumbers(through last: Int) throws(SystemError) {
        try end.withLock { end throws(SystemError) in
            guard last >= end.writer.nextSequence else { return }
            _ = try write(FramedRecords([Record.gap], firstSequence: end.writer.nextSequence), to: &end)
            _ = try write(FramedRecords(seal: Record.seal, sequence: last + 1), to: &end)
        }
    }

    package func close() throws(SystemError) {
        try end.withLock { end throws(SystemError) in
            if !end.isSealed { _ = try append([], to: &end) }
            try markClosed(&end)
        }
    }

    func markClosed(_ end: inout End) throws(SystemError) {
        try finishOpening(&end)
        try end.writer.ensureDurable()
        try EndMarker(end, isClosed: true).write(to: disk)
    }

    private func append(_ payloads: [Payload], to end: inout End) throws(SystemError) -> [Position] {
        let isFull = end.writer.length >= segmentSize
        if isFull { try startSegment(after: &end, sealed: true) }
        if !payloads.isEmpty {
            return try write(FramedRecords(payloads, firstSequence: end.writer.nextSequence), to: &end)
        }
        if !isFull { _ = try write(FramedRecords(seal: Record.seal, sequence: end.writer.nextSequence), to: &end) }
        return []
    }

    func write(_ records: FramedRecords, to end: inout End) throws(SystemError) -> [Position] {
        try finishOpening(&end)
        let positions = try end.writer.write(records)
        end.isSealed = records.endsInSeal
        showToReaders(records, at: positions, endingAt: end.writer)
        // The marker reveals damage that destroys the seal too. If it cannot be written, the older marker is still true.
        if end.isSealed { try? EndMarker(end, isClosed: false).write(to: disk) }
        return positions
    }

    /// Nothing changes until the new segment is synced and marked, so after a failure the next append starts over.
    func startSegment(after end: inout End, sealed: Bool) throws(SystemError) {
        try finishOpening(&end)
        try end.writer.ensureDurable()
        let number = end.writer.number + 1
        let sequence = end.writer.nextSequence
        var writer = try SegmentWriter(
            disk.open(Layout.segment(number), .write), number: number, length: 0, nextSequence: sequence, on: disk)
        let records =
            sealed
            ? FramedRecords(seal: Record.seal, sequence: sequence) : FramedRecords([], firstSequence: sequence)
        let positions = try writer.write(records)
        let next = End(writer: writer, isSealed: sealed)
        try EndMarker(next, isClosed: false).write(to: disk)
        end = next
        summary.withLock { $0.finish(segment: number - 1, on: disk) }
        showToReaders(records, at: positions, endingAt: writer)
    }

    /// Lets followers read the records that have just been synced.
    private func showToReaders(_ records: FramedRecords, at positions: [Position], endingAt writer: SegmentWriter) {
        summary.withLock { summary in
            for (start, position) in zip(records.starts, positions) {
                summary.add(start.sequence, checksum: start.checksum, at: position)
            }
            summary.setEnd(sequence: writer.nextSequence - 1, segment: writer.number, length: writer.length)
        }
    }
}

extension EndMarker {
    /// The marker does not count a final seal, since no event is lost with one.
    fileprivate init(_ end: Journal.End, isClosed: Bool) {
        let sequence = end.writer.nextSequence - (end.isSealed ? 2 : 1)
        self.init(segment: end.writer.number, sequence: sequence, isClosed: isClosed)
    }
}
