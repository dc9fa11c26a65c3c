import Posix

/// Reads single records. Make a new reader for each job, since a redaction may replace the segment that it holds open.
final class SegmentReader: RecordReader {
    /// The first size holds some 25 usual records, which a list or a search then reads without a system call. The last
    /// holds the longest record that an order can make.
    private static let readSizes = [1 << 14, 1 << 17, 1 << 23]
    private static let lookBack = 1 << 16

    private let disk: any Disk
    private var open: (segment: UInt32, file: any DiskFile)?
    private var window: [UInt8] = []
    private var windowStart = 0

    init(_ disk: any Disk) { self.disk = disk }

    func line(at position: Position) throws(JournalError) -> [UInt8] {
        let offset = Int(position.offset)
        if open?.segment == position.segment, let line = line(inWindowAt: offset) { return line }
        // A list that starts with the newest order goes backwards, so it will next want what lies before this record.
        let isGoingBack = open?.segment == position.segment && offset < windowStart
        let start = isGoingBack ? max(offset - Self.lookBack, 0) : offset
        for size in Self.readSizes {
            window = []
            window = try journaling { () throws(SystemError) in
                try file(of: position.segment).read(offset - start + size, at: start)
            }
            windowStart = start
            if let line = line(inWindowAt: offset) { return line }
        }
        throw .unreadableRecord(at: position, on: disk)
    }

    private func file(of segment: UInt32) throws(SystemError) -> any DiskFile {
        if let open, open.segment == segment { return open.file }
        let file = try disk.open(Layout.segment(Int(segment)), .read)
        open = (segment, file)
        return file
    }

    private func line(inWindowAt offset: Int) -> [UInt8]? {
        guard window.indices.contains(offset - windowStart) else { return nil }
        return window.withUnsafeBufferPointer { Record(in: $0, at: offset - windowStart) }.map {
            Array(window[$0.range])
        }
    }
}
