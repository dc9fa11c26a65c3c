import CupcakeCore
import Journal

/// Some orders and lists of favorites that are to be erased.
///
/// Orders are named by their ids. A number alone is not enough, since a restore on a new machine can use it again.
struct ErasureSet: Sendable {
    private(set) var ids: Set<String> = []
    /// Orders whose ids were lost to damage.
    private(set) var numbersWithoutID: Set<Int> = []
    /// The numbers of all the orders.
    private(set) var numbers: Set<Int> = []
    var lists: Set<ListErasure>

    var isEmpty: Bool { numbers.isEmpty && lists.isEmpty }

    init(_ references: [OrderReference] = [], lists: [ListErasure] = []) {
        self.lists = Set(lists)
        for reference in references { insert(reference) }
    }

    mutating func insert(_ reference: OrderReference) {
        guard let number = reference.number else { return }
        numbers.insert(number)
        if case .id(let id) = reference { ids.insert(id) } else { numbersWithoutID.insert(number) }
    }

    func contains(_ order: Order) -> Bool { ids.contains(order.id) || numbersWithoutID.contains(order.number) }
}

/// Picks the intact records that are to be erased out of one journal. It must be given the journal's pieces in order.
struct RecordPicker {
    private let orders: ErasureSet
    /// Numbers that another order has in this journal. Most records name their order only by its number.
    private var numbersOfOthers: Set<Int> = []
    /// The erasures whose own records have not come yet. A list's records are picked only until then.
    private var erasuresAhead: [ListKey: [ListErasure]]

    init(_ erasures: ErasureSet) {
        orders = erasures
        erasuresAhead = Dictionary(grouping: erasures.lists, by: \.list)
    }

    var hasListsToPick: Bool { !erasuresAhead.isEmpty }

    /// What the piece holds, if it is an intact record of one of the orders or lists, or of one of the lists' erasures.
    mutating func pick(_ piece: TextPiece) -> EventRecord? { pickIfOfOrder(piece) ?? pickIfOfList(piece) }

    private mutating func pickIfOfList(_ piece: TextPiece) -> EventRecord? {
        guard hasListsToPick, TextPiece.mayBeAboutList(piece.text), let content = piece.content else { return nil }
        if case .favorite(.erased(let erasure)) = content.event, let ahead = erasuresAhead[erasure.list] {
            let rest = ahead.filter { $0 != erasure }
            erasuresAhead[erasure.list] = rest.isEmpty ? nil : rest
            return content
        }
        return content.event.listOwner.flatMap { erasuresAhead[ListKey(user: $0)] } == nil ? nil : content
    }

    private mutating func pickIfOfOrder(_ piece: TextPiece) -> EventRecord? {
        guard !orders.numbers.isDisjoint(with: piece.orderNumbers), let content = piece.content,
            let number = content.event.orderNumber, orders.numbers.contains(number)
        else { return nil }
        if let order = content.event.wholeOrder, !orders.contains(order) { numbersOfOthers.insert(number) }
        return numbersOfOthers.contains(number) ? nil : content
    }

    /// The piece's text, without the personal details if it is a record that is picked. Its length stays.
    mutating func redacted(_ piece: TextPiece) throws(JournalError) -> [UInt8] {
        guard let record = piece.record, let blank = pick(piece)?.withoutDetails() else { return piece.text }
        guard let line = record.line(holding: Payload(blank)) else {
            throw .damaged("record \(record.sequence) has no room for its erased form")
        }
        return line
    }
}
