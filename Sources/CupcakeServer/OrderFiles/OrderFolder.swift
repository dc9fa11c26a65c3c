import CupcakeCore
import CupcakeProtocol
import CupcakeRecords
import JSON
import Journal
import Posix

/// The directory of order files. Every call may wait for the disk.
struct OrderFolder: Sendable {
    enum Readiness: Sendable {
        case ready
        /// It was missing, so every file has to be written.
        case created
        case blocked(reason: String)
    }

    static let name = "orders"
    /// Holds the number of the last record that the files durably show.
    static let cursorFile = "\(name)/.checkpoint"

    let disk: any Disk

    static func path(of order: Order) -> String { "\(name)/\(order.placedAt.utcDay)/\(order.number).json" }

    /// The order number in the name of an order's file.
    static func number(inName path: String) -> Int? {
        path.hasSuffix(".json") ? path.dropLast(5).split(separator: "/").last.flatMap { Int($0) } : nil
    }

    /// The order in a file, which may be in `set-aside/`. Nil if there is no such file, or if it is broken.
    func order(at path: String) throws(SystemError) -> Order? {
        let text = try disk.contents(of: path) ?? []
        return (try? JSON(parsing: text)).flatMap(Order.init(orderFile:))
    }

    /// The highest order number among the files of the latest day that has any, or 0.
    func latestNumber() throws(SystemError) -> Int {
        guard isDirectory(Self.name) else { return 0 }
        for day in try disk.names(in: Self.name).reversed() where day.hasSuffix("/") {
            let numbers = try disk.names(in: "\(Self.name)/\(day.dropLast())").compactMap(Self.number(inName:))
            if let highest = numbers.filter(OrderBook.isPlausible).max() { return highest }
        }
        return 0
    }

    func readSavedCursor() -> Int {
        max((try? disk.contents(of: Self.cursorFile)).flatMap { try? JSON(parsing: $0) }?.int ?? 0, 0)
    }

    /// The files are written without syncing, and then all synced at once here.
    func saveCursor(_ sequence: Int) throws(SystemError) {
        guard try disk.exists(Self.name) else { return }
        try disk.syncFileSystem()
        try disk.replace(Self.cursorFile, with: Array("\(sequence)\n".utf8))
    }

    func prepare(toWrite willWrite: Bool) -> Readiness {
        do {
            let status = try unlessMissing { () throws(SystemError) in try disk.status(of: Self.name) }
            if willWrite || status == nil, disk.isNearlyFull {
                return .blocked(reason: "the disk is nearly full, and what is left is kept for the journal")
            }
            guard let status else {
                try disk.makeDirectory(Self.name)
                return .created
            }
            return status.kind == .directory
                ? .ready : .blocked(reason: "\(disk.location)/\(Self.name) is not a directory; move it away")
        } catch {
            return .blocked(reason: error.description)
        }
    }

    /// Writes each order's file. Returns, by order number, why a file could not be written.
    func write(_ locations: [OrderLocation], with reader: any RecordReader) -> [Int: String] {
        var failures: [Int: String] = [:]
        for location in locations {
            do { try write(location.read(with: reader).order) } catch { failures[location.number] = "\(error)" }
        }
        return failures
    }

    /// Replaces an erased order's file, if it has one. Call `syncDirectories` afterwards.
    func rewrite(erased order: Order) throws(SystemError) {
        let path = Self.path(of: order)
        guard isDirectory(Path.directory(of: path)), try disk.exists(path) else { return }
        try write(order)
    }

    /// Makes it durable that these orders' earlier files, and any draft of them that a crash left, are gone.
    func syncDirectories(of orders: [Order]) throws(SystemError) {
        for directory in Set(orders.map { Path.directory(of: Self.path(of: $0)) }).sorted() where isDirectory(directory)
        {
            try unlessMissing { () throws(SystemError) in try disk.remove(Layout.temporaryFile(in: directory)) }
            try disk.syncDirectory(directory)
        }
    }

    private func write(_ order: Order) throws(SystemError) {
        let path = Self.path(of: order)
        let compact = JSONWriter.object(order.writeMembers)
        let text = (try? JSON(parsing: compact))?.pretty ?? compact
        try disk.makeDirectory(Path.directory(of: path))
        try disk.replace(path, with: text, durably: false)
    }

    /// False only if it is known not to be one, so that an error in looking is met again by the next call.
    private func isDirectory(_ path: String) -> Bool {
        do { return try disk.status(of: path).kind == .directory } catch {
            return !error.isMissingFile && !error.isNotADirectory
        }
    }
}
