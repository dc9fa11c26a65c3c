import Posix

/// The open end of a journal: its newest segment, and how much of that is synced.
struct SegmentWriter {
    private let disk: any Disk
    let number: Int
    private let path: String
    private var file: any DiskFile
    private var identity: FileStatus.Identity
    private(set) var length: Int
    private(set) var nextSequence: Int
    /// False while the file, or its name, may differ from what is synced.
    private(set) var isDurable = false

    /// The file must hold at least `length` bytes. It is never opened by name again, since that would create an empty
    /// segment in place of one that was deleted.
    init(_ file: any DiskFile, number: Int, length: Int, nextSequence: Int, on disk: any Disk) throws(SystemError) {
        self.disk = disk
        self.number = number
        path = Layout.segment(number)
        self.file = file
        identity = try file.status().identity
        self.length = length
        self.nextSequence = nextSequence
    }

    /// Writes and syncs one batch. After an error, `isDurable` tells whether the batch has been removed again.
    mutating func write(_ records: FramedRecords) throws(SystemError) -> [Position] {
        try ensureDurable()
        let text = records.text
        do {
            try file.write(text, at: length)
            try file.sync()
            try checkPlace(holding: length + text.count)
        } catch {
            // A second sync would prove nothing, so the batch is cut off: now if possible, or else before the next.
            isDurable = false
            try? ensureDurable()
            throw error
        }
        let positions = records.starts.map { Position(segment: number, offset: length + $0.offset) }
        length += text.count
        nextSequence = records.nextSequence
        return positions
    }

    /// Makes sure that the segment is in its place, and that it durably holds just what has been synced.
    /// It has to sync only at the start, and after a failure or a replacement.
    mutating func ensureDurable() throws(SystemError) {
        try checkPlace(holding: length)
        guard !isDurable else { return }
        try file.truncate(to: length)
        try file.sync()
        try disk.syncDirectory(Layout.journal)
        isDurable = true
    }

    /// Puts a synced copy in the segment's place, and appends to the copy from then on. Returns the replaced file.
    mutating func adopt(_ copy: any DiskFile, at copyPath: String) throws(SystemError) -> any DiskFile {
        let copyIdentity = try copy.status().identity
        try checkPlace(holding: length)
        try disk.rename(copyPath, to: path)
        identity = copyIdentity
        isDurable = false
        return exchange(&file, with: copy)
    }

    /// An open file can be moved, deleted or cut short. What is written to it then would be lost at the next start.
    private func checkPlace(holding size: Int) throws(SystemError) {
        let found = try unlessMissing { () throws(SystemError) in try disk.status(of: path) }
        guard let found, found.identity == identity, found.size >= size, disk.locationCheck != .replaced else {
            throw SystemError(
                "write to the journal",
                reason: "\(disk.location)/\(path) was deleted or replaced; put it back, or restart")
        }
    }
}
