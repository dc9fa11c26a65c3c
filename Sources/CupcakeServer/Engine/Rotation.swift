/// A queue that is fair to requesters. The groups take turns, and so do the connections within each group. One
/// requester's items keep their order.
///
/// The daemon's own items have no requester, and take their turn as one more connection of staff.
struct Rotation<Item> {
    private var items: [Requester?: ArraySlice<Item>] = [:]
    /// For each group, the requesters that have items, the next to be served first.
    private var turns: [ArraySlice<Requester?>] = Requester.Group.allCases.map { _ in [] }
    private var group = 0

    var isEmpty: Bool { items.isEmpty }

    mutating func append(_ item: Item, for requester: Requester?) {
        if items[requester] == nil { turns[(requester?.group ?? .staff).rawValue].append(requester) }
        items[requester, default: []].append(item)
    }

    mutating func next() -> Item? {
        guard !isEmpty else { return nil }
        repeat { group = (group + 1) % turns.count } while turns[group].isEmpty
        let requester = turns[group].removeFirst()
        let item = items[requester]?.popFirst()
        if items[requester]?.isEmpty == true { items[requester] = nil } else { turns[group].append(requester) }
        return item
    }
}
