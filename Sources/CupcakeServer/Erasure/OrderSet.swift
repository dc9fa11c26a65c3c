import CupcakeCore
import Journal

/// Some orders, named by their ids. A number alone is not enough, since a restore on a new machine can use it again.
struct OrderSet: Sendable {
    private(set) var ids: Set<String> = []
    /// Orders whose ids were lost to damage.
    private(set) var numbersWithoutID: Set<Int> = []
    /// The numbers of all of them.
    private(set) var numbers: Set<Int> = []

    init(_ references: [OrderReference] = []) {
        for reference in references { insert(reference) }
    }

    mutating func insert(_ reference: OrderReference) {
        guard let number = reference.number else { return }
        numbers.insert(number)
        if case .id(let id) = reference { ids.insert(id) } else { numbersWithoutID.insert(number) }
    }

    func contains(_ order: Order) -> Bool { ids.contains(order.id) || numbersWithoutID.contains(order.number) }
}

/// Picks some orders' intact records out of one journal. It must be given the journal's pieces in order.
struct RecordPicker {
    private let orders: OrderSet
    /// Numbers that another order has in this journal. Most records name their order only by its number.
    private var numbersOfOthers: Set<Int> = []

    init(_ orders: OrderSet) { self.orders = orders }

    /// What the piece holds, if it is an intact record of one of the orders.
    mutating func pick(_ piece: TextPiece) -> EventRecord? {
        guard !orders.numbers.isDisjoint(with: piece.orderNumbers), let content = piece.content,
            let number = content.event.orderNumber, orders.numbers.contains(number)
        else { return nil }
        if let order = content.event.wholeOrder, !orders.contains(order) { numbersOfOthers.insert(number) }
        return numbersOfOthers.contains(number) ? nil : content
    }

    /// The piece's text, without the personal details if it is a record of one of the orders. Its length stays.
    mutating func redacted(_ piece: TextPiece) throws(JournalError) -> [UInt8] {
        guard let record = piece.record, let blank = pick(piece)?.withoutDetails() else { return piece.text }
        guard let line = record.line(holding: Payload(blank)) else {
            throw .damaged("record \(record.sequence) has no room for its erased form")
        }
        return line
    }
}
