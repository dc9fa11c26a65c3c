import Posix

/// A segment is redacted in a copy that then takes its place, so a crash leaves the old records or the new.
extension Journal {
    /// The copy is synced piece by piece, because on some file systems a batch's sync waits for all unsynced data.
    private static let pieceSize = 1 << 20

    package func redact(_ redactions: [Redaction]) throws(JournalError) {
        try journaling { () throws(SystemError) in
            try end.withLock { end throws(SystemError) in try finishOpening(&end) }
            // A crash may have left a segment's copy behind, and an earlier try may have failed to sync a new name.
            try unlessMissing { () throws(SystemError) in try disk.remove(Self.copyPath) }
            try disk.syncDirectory(Layout.journal)
        }
        for (segment, redactions) in Dictionary(grouping: redactions, by: \.position.segment).sorted(by: {
            $0.key > $1.key
        }) {
            do { try redact(redactions, inSegment: Int(segment)) } catch {
                try? disk.remove(Self.copyPath)
                throw error
            }
        }
    }

    private static var copyPath: String { Layout.temporaryFile(in: Layout.journal) }

    private func redact(_ redactions: [Redaction], inSegment number: Int) throws(JournalError) {
        let original = try journaling { () throws(SystemError) in try disk.open(Layout.segment(number), .read) }
        var bytes = try journaling { () throws(SystemError) in
            try original.read(end.withLock { $0.writer }.syncedLength(ofSegment: number, in: original), at: 0)
        }
        var checksums: [(old: Record, new: UInt32)] = []
        for redaction in redactions {
            let record = bytes.withUnsafeBufferPointer { Record(in: $0, at: Int(redaction.position.offset)) }
            guard let record, let line = record.line(holding: redaction.payload), let new = Record(line: line) else {
                throw .unreadableRecord(at: redaction.position, on: disk)
            }
            bytes.replaceSubrange(record.range, with: line)
            checksums.append((record, new.checksum))
        }
        try journaling { () throws(SystemError) in try replace(original, number: number, startingWith: bytes) }
        summary.withLock { $0.noteRewrite(ofSegment: number, replacing: checksums, on: disk) }
    }

    /// Appends go on while `bytes` are written. They are held up only to copy the records that were appended meanwhile.
    private func replace(_ original: any DiskFile, number: Int, startingWith bytes: [UInt8]) throws(SystemError) {
        let copy = try disk.open(Self.copyPath, .overwrite)
        for start in stride(from: 0, to: bytes.count, by: Self.pieceSize) {
            try copy.write(Array(bytes[start...].prefix(Self.pieceSize)), at: start)
            try copy.sync()
        }
        func finishCopy(_ writer: SegmentWriter) throws(SystemError) {
            let length = try writer.syncedLength(ofSegment: number, in: original)
            guard length > bytes.count else { return }
            let tail = try original.read(length - bytes.count, at: bytes.count)
            try copy.write(tail, at: bytes.count)
            try copy.sync()
        }
        // Freeing the replaced file takes a while, so it is closed after the lock is released.
        let replaced = try end.withLock { end throws(SystemError) -> (any DiskFile)? in
            guard end.writer.number == number else { return nil }
            try finishCopy(end.writer)
            return try end.writer.adopt(copy, at: Self.copyPath)
        }
        if replaced == nil {
            try finishCopy(end.withLock { $0.writer })
            try disk.rename(Self.copyPath, to: Layout.segment(number))
        }
        try disk.syncDirectory(Layout.journal)
    }
}

extension SegmentWriter {
    /// All of an earlier segment is synced.
    fileprivate func syncedLength(ofSegment number: Int, in file: any DiskFile) throws(SystemError) -> Int {
        number == self.number ? length : try file.status().size
    }
}
