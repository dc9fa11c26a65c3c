import CupcakeCore
import Journal
import Posix

extension Maintenance {
    package func restore(from path: String) throws -> [String] {
        guard FileStatus(of: path)?.identity != FileStatus(of: disk.location)?.identity else {
            throw Failure(.other, "\(path) is the data itself; name a backup")
        }
        return try restore(from: try Directory(Path.absolute(path)))
    }

    func restore(from source: any Disk) throws -> [String] {
        try requireNoCluster()
        guard try EndMarker.read(from: source) != nil else {
            let advice = "name a directory that `cupcaked backup` made"
            throw Failure(.other, "\(source.location) is not a complete backup; \(advice)")
        }
        let backup = Maintenance(disk: source)
        let orders: Int
        do { orders = try backup.read { _ in }.orders } catch let failure as Failure {
            throw Failure(failure.status, lines: failure.lines + ["that is the backup, so nothing was restored"])
        }
        let formerData = try disk.withReplacedData()
        let erasures = try RecordedErasures(in: formerData + [source])
        let highest = (number: try highestNumber(), sequence: try formerData.map(Self.highestSequence).max() ?? 0)

        // The new journal is made whole beside the old data, so a failure until then changes nothing.
        let aside = try disk.freshPathAside(Layout.beforeRestore)
        try disk.makeDirectory(aside)
        try disk.syncDirectory(Layout.setAside)
        let staging = try disk.subdirectory(aside)
        let restored = try backup.copyJournal(to: staging, repeating: erasures)
        let skip: [Event] = highest.number > restored.lastNumber ? [.order(.skipped(through: highest.number))] : []
        let mark = Event.consumer(.restored(through: try Self.highestSequence(on: source), at: Moment.now.timestamp))
        let payloads = (skip + [mark]).map(Payload.init) + restored.additions
        try Self.append(payloads, skippingThrough: highest.sequence, on: staging)
        try FileMemory.remove(from: disk)
        try swapIn(staging, at: aside)
        // The backup may record erasures that the data which it replaces did not.
        try StrayCopies(of: erasures.all, under: [Layout.setAside], on: disk).erase()

        let next = max(highest.number, restored.lastNumber) + 1
        var lines = [
            "Restored \(orders) orders from \(source.location). The next order is number \(next).",
            "The old journal and order files are in \(disk.location)/\(aside).",
        ]
        if restored.hasSignIns {
            lines.append("Everybody is signed out. Check the list of staff, and enrol each device again.")
        }
        if !restored.erasedAndOpen.isEmpty {
            let numbers = restored.erasedAndOpen.map(String.init).joined(separator: ", ")
            lines.append("Orders that are erased but still open: \(numbers). Deliver or cancel each.")
        }
        return lines
    }

    private struct RestoredJournal {
        var lastNumber = 0
        /// The records that the journal needs, to show every known erasure and to sign everybody out.
        var additions: [Payload] = []
        var erasedAndOpen: [Int] = []
        var hasSignIns = false
    }

    /// An erased order's details never reach the copy. If the order is open there, it is to be closed by the same record
    /// that had closed it, since nobody can make an order that has no name.
    private func copyJournal(to staging: any Disk, repeating erasures: RecordedErasures) throws -> RestoredJournal {
        let shop = Shop()
        var picker = RecordPicker(erasures.all)
        var held: [Order] = []
        var recorded: Set<OrderReference> = []
        var unrecordedLists = erasures.all.lists
        try copyJournal(to: staging) { segment in
            try segment.forEachEvent(on: disk, withDetails: false) { _, event in
                guard let event else { return }
                shop.apply(event)
                switch event {
                case .order(.placed):
                    if let order = event.wholeOrder, erasures.all.contains(order) { held.append(order) }
                case .order(.erased(let number)): recorded.insert(.number(number))
                case .order(.erasedOutsideJournal(let id)): recorded.insert(.id(id))
                case .favorite(.erased(let erasure)): unrecordedLists.remove(erasure)
                default: break
                }
            }
            return try TextPiece.all(in: Array(segment.bytes[..<segment.length])).flatMap { try picker.redacted($0) }
        }

        var restored = RestoredJournal(lastNumber: shop.orders.lastNumber)
        for order in held {
            if shop.orders[order.number]?.status.isOpen == true {
                if let closing = erasures.closing(of: order) {
                    restored.additions.append(closing)
                } else {
                    restored.erasedAndOpen.append(order.number)
                }
            }
            if recorded.insert(.number(order.number)).inserted {
                restored.additions.append(Payload(.order(.erased(number: order.number))))
            }
            recorded.insert(.id(order.id))
        }
        // The other erasures are carried over too, so that deleting `set-aside/` does not forget them.
        let others =
            erasures.all.ids.sorted().map(OrderReference.id)
            + erasures.all.numbersWithoutID.sorted().map(OrderReference.number)
        restored.additions += others.filter { !recorded.contains($0) }.map { Payload(.erasure(ofLost: $0)) }
        restored.additions += unrecordedLists.sorted { "\($0.id)" < "\($1.id)" }.map { Payload(.favorite(.erased($0))) }
        let endings = shop.staff.endingEveryDeviceAndSession
        restored.additions += endings.map { Payload(.staff($0)) }
        restored.hasSignIns = !endings.isEmpty
        return restored
    }

    /// Exchanges the staged journal for the present one, which takes the order files with it.
    private func swapIn(_ staging: any Disk, at aside: String) throws {
        let newMarker = try EndMarker.read(from: staging) ?? .start
        let oldMarker = try EndMarker.read(from: disk)
        try staging.rename(Layout.journal, to: "incoming")
        try (oldMarker ?? .start).write(to: staging)
        // While the journal is away, a marker keeps the daemon from starting a new shop.
        if oldMarker == nil { try EndMarker.start.write(to: disk) }
        for name in [OrderFolder.name, Layout.journal] {
            try unlessMissing { () throws(SystemError) in try disk.rename(name, to: "\(aside)/\(name)") }
        }
        try disk.syncDirectory(aside)
        try disk.rename("\(aside)/incoming", to: Layout.journal)
        try newMarker.write(to: disk)
    }
}
