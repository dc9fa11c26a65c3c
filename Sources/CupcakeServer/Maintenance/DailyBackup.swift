import CupcakeCore
import JSON
import Journal
import Posix

/// A folder of daily backups. Each is named by its day and a running number, such as `2030-01-14.37`.
///
/// The number decides which are the oldest, so a clock that is wrong cannot make a new backup be deleted.
extension Maintenance {
    /// Where a backup is made, before it is verified and gets its name.
    private static let unfinished = "unfinished"

    /// Adds a backup to the folder, deletes the oldest, and leaves the outcome for `status`.
    package func backUpDaily(in path: String, keeping count: Int) throws -> [String] {
        let start = Moment.now.timestamp
        do {
            try? DailyBackupNote.started(at: start).write(to: disk)
            let lines = try backUpDaily(in: makeBackupDirectory(at: path), keeping: count, on: start.utcDay)
            try DailyBackupNote.succeeded(at: start).write(to: disk)
            return lines
        } catch {
            try? DailyBackupNote.failed(at: start, Failure(error)).write(to: disk)
            throw error
        }
    }

    func backUpDaily(in folder: any Disk, keeping count: Int, on day: Day) throws -> [String] {
        try folder.removeTree(Self.unfinished)
        let earlier = try Self.dailyBackups(in: folder)
        // Neither the erasures nor the new backup may be held up by a failure of the other.
        let erasing = Result {
            let erased = try RecordedErasures(in: disk.withReplacedData()).all
            try StrayCopies(of: erased, under: earlier.map(\.name), on: folder).erase()
        }

        let name = "\(day).\((earlier.last?.number ?? 0) + 1)"
        defer { try? folder.removeTree(Self.unfinished) }
        try folder.makeDirectory(Self.unfinished)
        let contents = try backUp(to: folder.subdirectory(Self.unfinished))
        try folder.rename(Self.unfinished, to: name)
        try folder.syncDirectory(".")

        // Each is renamed first, so that no half of a backup is ever left under a backup's name.
        let surplus = earlier.dropLast(count - 1).map(\.name)
        for old in surplus {
            try folder.rename(old, to: Self.unfinished)
            try folder.syncDirectory(".")
            try folder.removeTree(Self.unfinished)
        }
        try folder.syncDirectory(".")
        try erasing.get()
        return [contents.report(from: disk.location, to: "\(folder.location)/\(name)")]
            + surplus.map { "Deleted the old backup \($0)." }
    }

    /// The oldest first. Anything else in the folder is left alone.
    private static func dailyBackups(in folder: any Disk) throws(SystemError) -> [(name: String, number: Int)] {
        try folder.names(in: ".").filter { $0.hasSuffix("/") }.compactMap { entry in
            let name = String(entry.dropLast())
            let parts = name.split(separator: ".")
            guard parts.count == 2, Day(String(parts[0])) != nil, let number = UInt32(parts[1]) else { return nil }
            return (name, Int(number))
        }.sorted { $0.number < $1.number }
    }
}

/// What `status` is to say about the daily backup, and from when on.
///
/// Every step of a backup leaves one, so a backup that is killed or never started is noticed like one that fails.
struct DailyBackupNote {
    /// The only place in the data directory that the backup's service may write to.
    private static let directory = "daily-backup"
    private static let path = "\(directory)/note.json"
    private static let advice = "see `journalctl --unit cupcaked-backup`, and run `systemctl start cupcaked-backup`"

    private let problem: String
    private let from: Timestamp

    private init(_ problem: String, hours: Int, after start: Timestamp) {
        self.problem = "\(problem); \(Self.advice)"
        from = Timestamp(secondsSince1970: start.secondsSince1970 + hours * 3600)
    }

    static func started(at start: Timestamp) -> Self {
        Self("the daily backup of \(start) has not finished", hours: 1, after: start)
    }

    static func succeeded(at start: Timestamp) -> Self {
        Self("there has been no daily backup since \(start)", hours: 36, after: start)
    }

    static func failed(at start: Timestamp, _ failure: Failure) -> Self {
        Self("the daily backup of \(start) failed: \(failure.lines.first ?? "")", hours: 0, after: start)
    }

    /// Nil if all is well, or if this shop has never had a daily backup.
    static func problem(on disk: any Disk, at now: Timestamp) -> String? {
        guard (try? disk.exists(path)) == true, let text = try? disk.contents(of: path),
            let note = try? JSON(parsing: text), let from = note["from"]?.string.flatMap(Timestamp.init)
        else { return nil }
        return now >= from ? note["problem"]?.string : nil
    }

    func write(to disk: any Disk) throws(SystemError) {
        let text = JSONWriter.object {
            $0.member("from", from.description)
            $0.member("problem", problem)
        }
        try disk.makeDirectory(Self.directory)
        try disk.replace(Self.path, with: text + [0x0A])
    }
}
