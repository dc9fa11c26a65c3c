import JSON
import Posix

/// Reads synced records from any thread. It holds a segment open, so it is made for one job and then dropped.
package struct RecordReader {
    /// No request can make a longer record.
    private static let longestRecord = 1 << 18

    private let disk: any Disk
    private let readAhead: Int
    private var open: (segment: UInt32, file: any DiskFile)?
    private var window: [UInt8] = []
    private var windowStart = 0

    package init(_ disk: any Disk, forMany: Bool = false) {
        self.disk = disk
        readAhead = forMany ? 1 << 15 : 1 << 11
    }

    /// The record's line, once its checksum has been found right.
    package mutating func line(at position: Position) throws(JournalError) -> [UInt8] {
        let offset = Int(position.offset)
        if open?.segment == position.segment, let line = line(inWindowAt: offset) { return line }
        let path = Layout.segment(Int(position.segment))
        for size in [readAhead, Self.longestRecord] {
            do {
                let file = try open?.segment == position.segment ? open?.file : disk.open(path, .read)
                (window, windowStart) = (try file?.read(size, at: offset) ?? [], offset)
                open = file.map { (position.segment, $0) }
            } catch { throw .system(error) }
            if let line = line(inWindowAt: offset) { return line }
        }
        throw .damaged("the record at byte \(offset) of \(disk.location)/\(path) does not match its checksum")
    }

    private func line(inWindowAt offset: Int) -> [UInt8]? {
        guard window.indices.contains(offset - windowStart) else { return nil }
        let record = window.withUnsafeBufferPointer { Record(in: $0, at: offset - windowStart) }
        return record.map { Array(window[$0.range]) }
    }
}
