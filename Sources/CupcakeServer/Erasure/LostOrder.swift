import CupcakeCore
import Journal
import Posix

/// What is left of an order that a restore or a repair took out of the shop.
///
/// There may be copies in `set-aside/`, and a file in `orders/`. If a repair lost only the record that placed the order,
/// its amendments and payments are still in the journal.
struct LostOrder: Sendable {
    /// The order's id, or its number if no whole copy is left. A number gives several ids if it was given out again.
    private(set) var references: [OrderReference] = []
    /// The order without its details, if a whole copy was found.
    private(set) var blank: Order?

    private static let directories = [Layout.setAside, OrderFolder.name]

    /// Looks for the order, and changes nothing. An id that no file shows gives no references.
    init(_ reference: OrderReference, on disk: any Disk) throws(SystemError) {
        let copies = try StrayCopies(of: ErasureSet([reference]), under: [Layout.journal] + Self.directories, on: disk)
        blank = copies.latestCopy?.withoutDetails()
        if case .id(let id) = reference {
            if copies.idsSeen.contains(id) { references = [reference] }
        } else if blank != nil {
            references = copies.intactIDs.sorted().map(OrderReference.id)
        } else {
            references = [reference]
        }
    }

    /// Removes the orders' details from every file. The log goes last, so that a retry still finds the details there.
    static func erase(_ references: [OrderReference], in log: any EventLog, on disk: any Disk) throws(JournalError) {
        let orders = ErasureSet(references)
        var picker = RecordPicker(orders)
        var records: [(position: Position, content: EventRecord)] = []
        var scanner = try JournalScanner(disk)
        while let segment = try scanner.next() {
            for piece in TextPiece.all(in: segment.bytes) {
                guard let record = piece.record, let content = picker.pick(piece) else { continue }
                records.append((segment.position(of: record), content))
            }
        }
        let copies = try journaling { () throws(SystemError) in
            try StrayCopies(of: orders, under: directories, on: disk)
        }
        try copies.erase(knowing: records.map(\.content.event))
        try log.redact(records.compactMap { Redaction(erasing: $0.content, at: $0.position) })
    }
}

extension Event {
    /// The record of a lost order's erasure, which keeps a later restore from bringing the details back.
    static func erasure(ofLost reference: OrderReference) -> Event {
        switch reference {
        case .id(let id): .order(.erasedOutsideJournal(id: id))
        case .number(let number): .order(.erased(number: number))
        }
    }
}
