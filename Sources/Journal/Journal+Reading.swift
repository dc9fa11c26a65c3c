import Posix

extension Journal {
    package func makeReader() -> any RecordReader { SegmentReader(disk) }

    package func page(after sequence: Int) -> LogPage { page(after: sequence, includingOwnRecords: false) }

    func page(after sequence: Int, includingOwnRecords: Bool) -> LogPage {
        guard let span = summary.withLock({ $0.sequenceIndex.span(after: sequence) }) else {
            return LogPage(cursor: sequence)
        }
        var page = LogPage(cursor: span.lastSequence)
        let start = Int(span.start.offset)
        let bytes: [UInt8]
        do {
            let file = try disk.open(Layout.segment(Int(span.start.segment)), .read)
            let size = try file.status().size
            bytes = try file.read(span.length ?? max(size - start, 0), at: start)
        } catch {
            page.failure = .system(error)
            return page
        }
        bytes.withUnsafeBufferPointer { text in
            var offset = 0
            while let record = Record(in: text, at: offset) ?? Record.first(in: text, from: offset) {
                // Damage does not matter if it lies before the follower's cursor.
                if record.range.lowerBound > offset, record.sequence > sequence + 1 {
                    page.failure = damage(at: start + offset, in: span)
                }
                if record.sequence > sequence, includingOwnRecords || !record.isSeal && !record.isGap {
                    page.records.append((record.sequence, Array(text[record.range])))
                }
                offset = record.range.upperBound
            }
            if offset < span.length ?? max(text.count, 1) { page.failure = damage(at: start + offset, in: span) }
        }
        return page
    }

    private func damage(at offset: Int, in span: SequenceIndex.Span) -> JournalError {
        .unreadableRecord(at: Position(segment: Int(span.start.segment), offset: offset), on: disk)
    }
}

extension JournalError {
    static func unreadableRecord(at position: Position, on disk: any Disk) -> JournalError {
        let path = "\(disk.location)/\(Layout.segment(Int(position.segment)))"
        return .damaged("the record at byte \(position.offset) of \(path) does not match its checksum")
    }
}
