import CupcakeCore
import Journal

/// What the threads behind the socket thread know of the synced orders: where each is, and whose files are behind.
struct OrderIndex: Sendable {
    /// Past this many, it is cheaper to write a whole run of files again than to list the changed ones.
    private static let mostChanged = 100_000

    private var positions = PagedArray<Position>()
    private var statuses = PagedArray<OrderStatus>()
    /// The files of all orders from this one on are behind, and those of the `changed` ones before it.
    private var firstUnfiled = 1
    private var changed: Set<Int> = []
    /// The last record that it has taken in.
    var sequence = 0

    var lastNumber: Int { positions.count }

    var unfiledCount: Int { changed.count + lastNumber + 1 - firstUnfiled }

    subscript(number: Int) -> (position: Position, status: OrderStatus)? {
        guard number >= 1, number <= lastNumber, positions[number - 1] != .nowhere else { return nil }
        return (positions[number - 1], statuses[number - 1])
    }

    mutating func add(_ number: Int, at position: Position) {
        guard number > lastNumber else { return }
        positions.fill(to: number - 1, with: .nowhere)
        statuses.fill(to: number - 1, with: .cancelled)
        positions.append(position)
        statuses.append(.accepted)
    }

    mutating func set(_ number: Int, to status: OrderStatus) {
        guard self[number] != nil else { return }
        statuses[number - 1] = status
        markUnfiled(number)
    }

    // MARK: Order files

    mutating func markUnfiled(_ number: Int) {
        guard number < firstUnfiled else { return }
        changed.insert(number)
        if changed.count > Self.mostChanged { markUnfiled(from: changed.min() ?? 1) }
    }

    mutating func markUnfiled(from number: Int) { (firstUnfiled, changed) = (number, []) }

    mutating func takeUnfiled() -> Int? {
        if let number = changed.popFirst() { return number }
        while firstUnfiled <= lastNumber, self[firstUnfiled] == nil { firstUnfiled += 1 }
        guard firstUnfiled <= lastNumber else { return nil }
        firstUnfiled += 1
        return firstUnfiled - 1
    }
}
