import CupcakeCore
import Glibc
import Journal
import Posix

/// A backup is a data directory without order files. Its marker is written last, and shows that it is complete.
extension Maintenance {
    private static let replacedData = "before-restore"

    package func backUp(to path: String) throws -> [String] {
        let path = Path.absolute(path)
        _ = try survey()
        try Path.makeDirectories(path)
        guard try RealDisk(path).names(in: ".").isEmpty else {
            throw Failure(.other, "\(path) is not empty; name a new directory")
        }
        if geteuid() == 0, let owner = Path.status(disk.location) { lchown(path, owner.st_uid, owner.st_gid) }
        let destination = try RealDisk.claiming(path, asOwner: true)
        try RealDisk(Path.directory(of: path)).syncDirectory(".")
        try copy(to: destination)
        let (records, orders, _) = try Maintenance(disk: destination).read { _ in }
        return ["Copied \(records) records, \(orders) orders, to \(path), and verified them."]
    }

    package func restore(from path: String) throws -> [String] {
        let backup = Maintenance(disk: try RealDisk(Path.absolute(path)))
        let identities = [path, disk.location].map { Path.status($0).map { [$0.st_dev, $0.st_ino] } }
        guard identities[0] != identities[1] else { throw Failure(.other, "\(path) is the data itself; name a backup") }
        guard try Marker.read(from: backup.disk) != nil else {
            throw Failure(.other, "\(path) is not a complete backup; name a directory that `cupcaked backup` made")
        }
        let orders: Int
        do { orders = try backup.read { _ in }.orders } catch let failure as Failure {
            throw Failure(failure.status, lines: failure.lines + ["that is the backup, so nothing was restored"])
        }
        let highest = try highestNumber(under: [Layout.journal, OrderFiles.directory, Layout.setAside])

        // The copy is made whole beside the old data, so a failure until then changes nothing.
        let aside = try disk.freshPathAside(Self.replacedData)
        try disk.makeDirectory(aside)
        try disk.syncDirectory(Layout.setAside)
        let staging = try RealDisk("\(disk.location)/\(aside)", asOwner: true)
        let lastNumber = try backup.copy(to: staging, skippingThrough: highest, erasing: erasedOrders())
        let marker = try Marker.read(from: staging) ?? .start
        try staging.rename(Layout.journal, to: "incoming")
        // The old marker stays until the end. While the journal is away, it keeps the daemon from starting afresh.
        for place in [staging, disk] { try (Marker.read(from: disk) ?? .start).write(to: place) }
        for name in [OrderFiles.directory, Layout.journal] {
            try unlessMissing { () throws(SystemError) in try disk.rename(name, to: "\(aside)/\(name)") }
        }
        try disk.syncDirectory(aside)
        try disk.rename("\(aside)/incoming", to: Layout.journal)
        try marker.write(to: disk)
        return [
            "Restored \(orders) orders from \(path). The next order is number \(lastNumber + 1).",
            "The old journal and order files are in \(disk.location)/\(aside).",
        ]
    }

    /// The final status of each erased order, by its id, from this journal and those that earlier restores replaced.
    private func erasedOrders() throws -> [String: OrderStatus] {
        let former = try disk.names(in: Layout.setAside).filter { $0.hasSuffix("-\(Self.replacedData)/") }
            .map { try RealDisk("\(disk.location)/\(Layout.setAside)/\($0)", asOwner: true) }
        return Dictionary(([disk] + former).flatMap(Self.erasedOrders)) { first, _ in first }
    }

    /// As far as the journal can still be read. An open order that lost its details along with another is not one.
    private static func erasedOrders(on disk: any Disk) -> [(String, OrderStatus)] {
        var ids: [Int: String] = [:]
        var statuses: [Int: OrderStatus] = [:]
        var survey = try? Survey(disk)
        while let segment = try? survey?.next() {
            try? segment.forEachEvent(on: disk) { _, event in
                if case .placed(let placed) = event, placed.order.isErased {
                    ids[placed.order.number] = placed.order.id
                }
                if let move = event?.statusChange, !move.status.isOpen, ids[move.number] != nil {
                    statuses[move.number] = move.status
                }
                if case .erased(let number) = event, statuses[number] == nil { statuses[number] = .delivered }
            }
        }
        return statuses.compactMap { number, status in ids[number].map { ($0, status) } }
    }

    /// Copies what is whole, and closes the copy so that any later loss from it is noticed. Gives its last number.
    @discardableResult
    private func copy(to destination: any Disk, skippingThrough highest: Int = 0, erasing: [String: OrderStatus] = [:])
        throws -> Int
    {
        try destination.makeDirectory(Layout.journal)
        var lastNumber = 0
        var unerased: [Int: OrderStatus] = [:]
        try read { segment in
            try destination.replace(Layout.segment(segment.number), with: Array(segment.bytes[..<segment.length]))
            try segment.forEachEvent(on: disk, skimming: erasing.isEmpty) { _, event in
                lastNumber = max(lastNumber, event?.lastNumber ?? 0)
                if case .placed(let placed) = event { unerased[placed.order.number] = erasing[placed.order.id] }
                if case .erased(let number) = event { unerased[number] = nil }
            }
        }
        let erasures = unerased.sorted { $0.key < $1.key }.flatMap { number, status -> [Event] in
            [.updated(number: number, status: status), .erased(number: number)]
        }
        var journal = try Journal(destination) { _ in }
        for event in erasures + (highest > lastNumber ? [.skipped(through: highest)] : []) {
            try journal.append(Payloads(event.payload))
        }
        try journal.close()
        // Opening the store finishes the erasures, so the details never reach the restored journal.
        if !erasures.isEmpty { try Store(destination, into: Shop(seed: 0)).close() }
        return max(highest, lastNumber)
    }
}

extension Event {
    /// The highest order number that it uses up.
    var lastNumber: Int? {
        switch self {
        case .placed(let placement): placement.order.number
        case .skipped(let number): number
        default: nil
        }
    }
}
