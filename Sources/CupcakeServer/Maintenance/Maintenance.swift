import CupcakeCore
import Journal
import Posix

/// The commands that work on a data directory rather than through the daemon. Each returns what to tell the user.
package struct Maintenance {
    let disk: any Disk

    /// For `verify` and `backup`, which can run beside the daemon.
    package init(reading path: String) throws {
        guard Path.exists(path) else { throw Failure(.other, "there is no \(path); name the data with --data-dir") }
        disk = try Directory(path, asOwner: true)
    }

    /// For `repair`, `restore` and `leave`. It takes the directory's lock, so the daemon must be stopped.
    package init(changing path: String, mayBeNew: Bool = false) throws {
        if !mayBeNew { _ = try Maintenance(reading: path) }
        disk = try Directory.claiming(path, asOwner: true)
    }

    /// The data directory that the settings name. Throws if their socket is served by a daemon that uses another, since
    /// the command is then surely meant for that one.
    package static func dataDirectory(of source: SettingsSource) throws -> String {
        let settings = try Settings(fileOf: source)
        let sockets = settings.listen.isEmpty ? [Places.socket] : settings.listen.compactMap(\.path)
        let path = settings.dataDirectory
        guard let served = sockets.first(where: { UnixSocket.obstacle(at: $0) == nil }),
            try !Path.exists(path) || Directory(path).tryLock()
        else { return path }
        throw Failure(
            .other, "the daemon on \(served) does not use \(path); name the data that you mean with --data-dir")
    }

    init(disk: any Disk) { self.disk = disk }

    /// What a sound journal holds.
    struct Contents {
        var records = 0
        var orders = 0
        var tornBytes = 0
    }

    package func verify() throws -> [String] {
        let found = try read { _ in }
        let tail = "The last \(found.tornBytes) bytes are an unfinished write, which was never confirmed."
        return ["\(disk.location) is sound: \(found.records) records, \(found.orders) orders."]
            + (found.tornBytes > 0 ? [tail] : [])
    }

    /// Checks every record, and throws if any is damaged. `visit` gets each segment that comes before the first damage.
    @discardableResult
    func read(_ visit: (Segment) throws -> Void) throws -> Contents {
        var scanner = try scanner()
        var found = Contents()
        var damage: [String] = []
        var progress = Progress("Checking the journal")
        defer { progress.clear() }
        while let segment = try scanner.next(), damage.count < 1000 {
            progress.show(segment.number, of: segment.newestNumber)
            damage += segment.damage.map(\.description)
            try segment.forEachEvent(on: disk) { _, event in if case .order(.placed) = event { found.orders += 1 } }
            found.records += segment.records.count
            found.tornBytes = segment.tornTail.count
            if damage.isEmpty { try visit(segment) }
        }
        guard damage.isEmpty else {
            throw Failure(.badJournal, lines: damage + ["the journal is damaged; \(disk.adviceOnDamage)"])
        }
        return found
    }

    func scanner() throws -> JournalScanner {
        let scanner = try JournalScanner(disk)
        guard scanner.segmentCount > 0 else { throw Failure(.other, "there is no journal in \(disk.location)") }
        return scanner
    }

    /// The highest order number that any file shows, whether or not it is intact.
    func highestNumber() throws(SystemError) -> Int {
        var highest = 0
        for directory in [Layout.journal, OrderFolder.name, Layout.setAside] {
            try disk.walk(directory) { path throws(SystemError) in
                let numbers =
                    if let number = OrderFolder.number(inName: path) { [number] } else {
                        TextPiece.all(in: try disk.contents(of: path) ?? []).flatMap(\.orderNumbers)
                    }
                highest = numbers.filter(OrderBook.isPlausible).reduce(highest, max)
            }
        }
        // Without order files, nothing shows which of the records that an older copy lacks were orders.
        return try disk.exists(OrderFolder.name)
            ? highest : min(highest + disk.recordsLostToOlderCopy, OrderBook.highestNumber)
    }

    /// The highest sequence number that a journal is known to have reached, whatever has become of it since.
    static func highestSequence(on disk: any Disk) throws(SystemError) -> Int {
        var highest = 0
        for path in [Layout.marker, Layout.markerCopy] {
            highest = max(highest, (try? EndMarker.read(from: disk, path: path))?.sequence ?? 0)
        }
        try disk.forEachJournalPiece { highest = max(highest, $0.record?.sequence ?? 0) }
        return highest
    }

    /// Appends to a journal that no daemon has open, and closes it.
    ///
    /// Consumers may hold the cursors of records that are now gone, so new records are numbered after `lastSequence`.
    static func append(_ payloads: [Payload], skippingThrough lastSequence: Int, on disk: any Disk) throws {
        let journal = try Journal(disk) { _ in }
        if !payloads.isEmpty {
            switch journal.append(payloads) {
            case .committed: break
            case .refused(let error), .unknown(let error): throw error
            }
        }
        try journal.skipSequenceNumbers(through: lastSequence)
        try journal.close()
    }
}
