import JSON
import Posix

/// Reads single records. Make a new reader for each job, since a redaction may replace the segment that it holds open.
final class SegmentReader: RecordReader {
    /// The first size holds some 25 usual records, which a list or a search then reads without a system call. The last
    /// holds the longest record that an order can make.
    private static let readSizes = [1 << 14, 1 << 17, 1 << 23]

    private let disk: any Disk
    private var open: (segment: UInt32, file: any DiskFile)?
    private var window: [UInt8] = []
    private var windowStart = 0

    init(_ disk: any Disk) { self.disk = disk }

    func withLine(at position: Position, _ body: (Bytes) -> Void) throws(JournalError) {
        let offset = Int(position.offset)
        if open?.segment == position.segment, lendLine(inWindowAt: offset, to: body) { return }
        for size in Self.readSizes {
            do { window = try file(of: position.segment).read(size, at: offset) } catch {
                window = []
                throw .system(error)
            }
            windowStart = offset
            if lendLine(inWindowAt: offset, to: body) { return }
        }
        throw .unreadableRecord(at: position, on: disk)
    }

    private func file(of segment: UInt32) throws(SystemError) -> any DiskFile {
        if let open, open.segment == segment { return open.file }
        let file = try disk.open(Layout.segment(Int(segment)), .read)
        open = (segment, file)
        return file
    }

    private func lendLine(inWindowAt offset: Int, to body: (Bytes) -> Void) -> Bool {
        window.withUnsafeBufferPointer { text in
            guard text.indices.contains(offset - windowStart), let record = Record(in: text, at: offset - windowStart)
            else { return false }
            body(Bytes(rebasing: text[record.range]))
            return true
        }
    }
}
