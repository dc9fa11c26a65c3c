import CupcakeCore
import Journal
import Posix

/// The erasures that some journals record. A restore and a backup repeat them, so that no details come back.
struct RecordedErasures {
    private(set) var all = ErasureSet()
    /// The record that had delivered or cancelled each erased order, where a journal has one.
    private var closings: [OrderReference: Payload] = [:]

    private static let word = Array("\"erased".utf8)

    /// Reads every intact record, whatever damage is around it. Where the journals differ, the first one counts.
    init(in disks: [any Disk]) throws(SystemError) {
        for disk in disks { try add(from: disk) }
    }

    func closing(of order: Order) -> Payload? { closings[.id(order.id)] ?? closings[.number(order.number)] }

    private mutating func add(from disk: any Disk) throws(SystemError) {
        var requested: Set<Int> = []
        var blank: Set<Int> = []
        try disk.forEachJournalPiece { piece in
            guard piece.text.offset(of: Self.word) != nil, let event = piece.content?.event else { return }
            switch event {
            case .order(.erased(let number)): requested.insert(number)
            case .order(.erasedOutsideJournal(let id)): all.insert(.id(id))
            case .favorite(.erased(let erasure)): all.lists.insert(erasure)
            default: if let order = event.wholeOrder, order.isErased { blank.insert(order.number) }
            }
        }
        let numbers = requested.union(blank)
        guard !numbers.isEmpty else { return }

        var ids: [Int: String] = [:]
        var closings: [Int: Payload] = [:]
        try disk.forEachJournalPiece { piece in
            guard !numbers.isDisjoint(with: piece.orderNumbers), let event = piece.content?.event else { return }
            if let order = event.wholeOrder { ids[order.number] = order.id }
            if case .order(.updated(let update)) = event {
                closings[update.number] = update.status.isOpen ? nil : piece.payload
            }
        }
        // In a replaced journal of format 2, an open order may be blank only because an erased one had the same name.
        for number in numbers where requested.contains(number) || closings[number] != nil {
            let reference = ids[number].map(OrderReference.id) ?? .number(number)
            all.insert(reference)
            self.closings[reference] = self.closings[reference] ?? closings[number]
        }
    }
}

extension Disk {
    /// Visits the journal's text in order, whether or not it is sound.
    func forEachJournalPiece(_ visit: (TextPiece) -> Void) throws(SystemError) {
        for name in try names(in: Layout.journal) where name.hasSuffix(".jsonl") {
            TextPiece.all(in: try contents(of: "\(Layout.journal)/\(name)") ?? []).forEach(visit)
        }
    }

    /// This data directory, and those that restores have replaced, the newest first.
    func withReplacedData() throws(SystemError) -> [any Disk] {
        let names = try names(in: Layout.setAside).filter { $0.hasSuffix("-\(Layout.beforeRestore)/") }
        let newestFirst = names.sorted { ($0.count, $0) > ($1.count, $1) }
        return try [self]
            + newestFirst.map { name throws(SystemError) in
                try subdirectory("\(Layout.setAside)/\(name.dropLast())")
            }
    }
}
