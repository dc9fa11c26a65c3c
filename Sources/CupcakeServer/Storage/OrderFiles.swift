import CupcakeCore
import Glibc
import JSON
import Journal
import Posix

/// Keeps one JSON file for each order, on a thread of its own. The journal is the truth, so nothing waits for these.
final class OrderFiles: Sendable {
    static let directory = "orders"
    /// Holds the number of the last record that the files are durably right about.
    static let checkpoint = "\(directory)/.checkpoint"

    private static let turnMicroseconds = 200_000
    /// When a turn brings more orders than this, the next writes only a few files and leaves the disk to intake.
    private static let rush = (orders: 1000, files: 20)
    private static let reserve = (bytes: 64 << 20, files: 1000)
    private static let turnsBeforeCheckpoint = 25

    private let store: Store
    private let disk: RealDisk
    private let obstacle = Locked<String?>(nil)

    init(store: Store, disk: RealDisk) {
        self.store = store
        self.disk = disk
    }

    static func path(of order: Order) -> String { "\(directory)/\(order.placedAt.utcDay)/\(order.number).json" }

    static func text(of order: Order) -> [UInt8] {
        let compact = JSONWriter.object(order.writeMembers)
        return (try? JSON(parsing: compact))?.pretty ?? compact
    }

    static func filedThrough(on disk: any Disk) -> Int {
        (try? disk.contents(of: checkpoint)).flatMap { try? JSON(parsing: $0) }?.int ?? 0
    }

    /// Why the files are not being written.
    var problem: String? { obstacle.withLock { $0 } }

    var lag: Int { store.index.withLock { $0.unfiledCount } }

    func start() throws(SystemError) { try startThread(follow) }

    private func follow() {
        var lastNumber = store.index.withLock { $0.lastNumber }
        var (sequence, quietTurns) = (0, 0)
        while true {
            let end = monotonicMicroseconds() + Self.turnMicroseconds
            let now = store.index.withLock { (number: $0.lastNumber, sequence: $0.sequence) }
            quietTurns = now.sequence == sequence && lag == 0 ? quietTurns + 1 : 0
            do {
                try write(atMost: now.number - lastNumber > Self.rush.orders ? Self.rush.files : .max, until: end)
                if quietTurns == Self.turnsBeforeCheckpoint { try saveCheckpoint(now.sequence) }
            } catch { report(error.description) }
            (lastNumber, sequence) = now
            usleep(UInt32(clamping: end - monotonicMicroseconds()))
        }
    }

    private func write(atMost count: Int, until end: Int) throws(JournalError) {
        if !Path.exists("\(disk.location)/\(Self.directory)") { store.index.withLock { $0.markUnfiled(from: 1) } }
        guard lag > 0 else { return report(nil) }
        if let room = disk.room, room.bytes < Self.reserve.bytes || room.files ?? .max < Self.reserve.files {
            return report("the disk is nearly full, and what is left is kept for the journal")
        }
        try journaling { () throws(SystemError) in try disk.makeDirectory(Self.directory) }
        for _ in 0..<count {
            let wrote = try store.filing.withLock { _ throws(JournalError) in try writeNext() }
            guard wrote, monotonicMicroseconds() < end else { break }
        }
        report(nil)
    }

    private func writeNext() throws(JournalError) -> Bool {
        guard let number = store.index.withLock({ $0.takeUnfiled() }) else { return false }
        do {
            var reader = RecordReader(disk)
            let order = try store.placement(of: number, using: &reader).order
            try journaling { () throws(SystemError) in
                try disk.makeDirectory(Path.directory(of: Self.path(of: order)))
                try disk.replace(Self.path(of: order), with: Self.text(of: order), durably: false)
            }
        } catch {
            store.index.withLock { $0.markUnfiled(number) }
            throw error
        }
        return true
    }

    /// One sync for all the files, in a quiet moment. After a crash, those since the last are written again.
    private func saveCheckpoint(_ sequence: Int) throws(JournalError) {
        guard sequence != Self.filedThrough(on: disk), Path.exists("\(disk.location)/\(Self.directory)") else { return }
        try journaling { () throws(SystemError) in
            try disk.syncFileSystem()
            try disk.replace(Self.checkpoint, with: Array("\(sequence)\n".utf8))
        }
    }

    private func report(_ reason: String?) {
        let problem = reason.map { "order files are paused: \($0)" }
        let previous = obstacle.withLock { exchange(&$0, with: problem) }
        guard (previous == nil) != (problem == nil) else { return }
        if let problem { Log.warning(problem) } else { Log.info("order files are being written again") }
    }

    /// Gives the files a moment to catch up before the daemon exits.
    func finish() {
        let end = monotonicMicroseconds() + 2_000_000
        try? write(atMost: .max, until: end)
    }
}
