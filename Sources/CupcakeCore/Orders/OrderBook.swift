/// What memory holds of the orders: 28 bytes each, and running totals. The orders themselves stay on disk.
package struct OrderBook {
    package struct Entry: Sendable {
        fileprivate var key = Token(high: 0, middle: 0, low: 0)
        fileprivate var totalCents: UInt32 = 0
        fileprivate var quantity: UInt16 = 0
        fileprivate var product: UInt16 = 0
        fileprivate var placed: UInt16 = 0
        fileprivate var due: UInt16 = 0
        package internal(set) var status = OrderStatus.accepted
        package internal(set) var isErased = false
        /// How often it has come back from the kitchen unfinished.
        var returns: UInt8 = 0
        fileprivate var hasKey = false

        /// A number that was skipped, or whose order was lost, has an entry with no cakes.
        fileprivate var exists: Bool { quantity > 0 }
        var isHeld: Bool { status == .accepted && returns >= Kitchen.returnsBeforeHold }
        /// A repair or a restore can reopen an erased order, which has no address left to go to.
        fileprivate var isWaiting: Bool { exists && status == .accepted && !isHeld && !isErased }
    }

    private struct Product: Hashable {
        let flavor: String
        let currency: String
    }

    private struct Queue {
        var length = 0
        /// No order before this one is waiting for the day.
        var front = Int.max
    }

    /// The key table holds numbers in 32 bits.
    package static let highestNumber = Int(UInt32.max)

    private var entries = PagedArray<Entry>()
    private var keys: KeyTable
    private var products: [Product] = []
    private var cakesDue = SortedTable<UInt16, Int>()
    private var queues = SortedTable<UInt16, Queue>()
    /// By the day placed, in the high half, and the product.
    private var sales = SortedTable<UInt32, (orders: Int, cakes: Int, cents: Int)>()
    package private(set) var counts = StatusCounts()
    package private(set) var held: Set<Int> = []

    init(seed: UInt64) { keys = KeyTable(seed: seed) }

    mutating func open() { keys.open { [entries] in entries[$0 - 1].key } }

    package var lastNumber: Int { entries.count }

    package subscript(number: Int) -> Entry? {
        number >= 1 && number <= entries.count && entries[number - 1].exists ? entries[number - 1] : nil
    }

    func number(forKey key: Token) -> Int? {
        keys.number(for: key) { entries[$0 - 1].key }
    }

    func summary(of number: Int) -> OrderSummary? {
        self[number].map {
            OrderSummary(
                number: number, status: $0.status, flavor: products[Int($0.product)].flavor, quantity: Int($0.quantity))
        }
    }

    func cakes(due day: Day) -> Int { UInt16(exactly: day.index).flatMap { cakesDue[$0] } ?? 0 }

    // MARK: Changes

    package static func canHold(_ order: Order, placedOn day: Day) -> Bool {
        (1...highestNumber).contains(order.number) && (1...Menu.largestQuantity).contains(order.quantity)
            && order.totalCents <= Menu.largestTotalCents && UInt16(exactly: day.index) != nil
            && UInt16(exactly: order.dueDate.index) != nil
    }

    /// Only for an order that it can hold: `OrderCheck` and the record readers see to that.
    mutating func append(_ placement: Placement) {
        let order = placement.order
        resize(to: order.number - 1)
        var entry = Entry(
            totalCents: UInt32(order.totalCents), quantity: UInt16(order.quantity), product: product(of: order),
            placed: UInt16(placement.day.index), due: UInt16(order.dueDate.index), isErased: order.isErased)
        if let key = placement.key {
            (entry.key, entry.hasKey) = (key, true)
            keys.insert(order.number, for: key) { [entries] in entries[$0 - 1].key }
        }
        entries.append(entry)
        tally(entry, number: order.number, by: 1)
    }

    mutating func replace(_ number: Int, with entry: Entry) {
        tally(entry, number: number, by: 1)
        tally(entries[number - 1], number: number, by: -1)
        entries[number - 1] = entry
        if entry.isHeld { held.insert(number) } else { held.remove(number) }
    }

    /// Skips numbers, or takes back the latest orders.
    mutating func resize(to lastNumber: Int) {
        entries.fill(to: lastNumber, with: Entry())
        while entries.count > lastNumber {
            let entry = entries[entries.count - 1]
            if entry.exists { tally(entry, number: entries.count, by: -1) }
            if entry.hasKey { keys.remove(entries.count, for: entry.key) { [entries] in entries[$0 - 1].key } }
            entries.removeLast()
        }
    }

    private mutating func product(of order: Order) -> UInt16 {
        let product = Product(flavor: order.flavor, currency: order.currency)
        if let index = products.lastIndex(of: product) { return UInt16(clamping: index) }
        products.append(product)
        return UInt16(clamping: products.count - 1)
    }

    /// Adds an entry to the running totals, or takes it out. Nothing else changes them, so they cannot drift.
    private mutating func tally(_ entry: Entry, number: Int, by sign: Int) {
        counts[entry.status] += sign
        guard entry.status != .cancelled else { return }
        cakesDue.update(entry.due, fresh: 0) { $0 += sign * Int(entry.quantity) }
        sales.update(UInt32(entry.placed) << 16 | UInt32(entry.product), fresh: (0, 0, 0)) {
            $0 = ($0.orders + sign, $0.cakes + sign * Int(entry.quantity), $0.cents + sign * Int(entry.totalCents))
        }
        guard entry.isWaiting else { return }
        let length = queues.update(entry.due, fresh: Queue()) { queue in
            queue.length += sign
            queue.front = min(queue.front, number)
            return queue.length
        }
        if length == 0 { queues.remove(entry.due) }
    }

    // MARK: Questions about many orders

    /// The waiting order that is due first, and the oldest of those.
    mutating func nextWaiting(dueBy today: Day) -> Int? {
        guard let (due, queue) = queues.rows.first, Int(due) <= today.index else { return nil }
        var number = queue.front
        while !(entries[number - 1].isWaiting && entries[number - 1].due == due) { number += 1 }
        queues.update(due, fresh: queue) { $0.front = number }
        return number
    }

    /// Looks at a bounded run of orders. `last` is the last number looked at, or nil at the end of the book.
    package func scan(_ filter: OrderFilter, after: Int, limit: Int) -> (numbers: [Int], last: Int?) {
        let days = filter.placedDays
        let isAnyLeft = filter.statuses.isEmpty || filter.statuses.contains { counts[$0] > 0 }
        var number = isAnyLeft ? min(after, entries.count) : entries.count
        let end = min(entries.count, number + 50_000)
        var numbers: [Int] = []
        while number < end, numbers.count < limit {
            let entry = entries[number]
            number += 1
            guard entry.exists, days.from <= Int(entry.placed), Int(entry.placed) <= days.through,
                filter.dueDate?.index ?? Int(entry.due) == Int(entry.due),
                filter.statuses.isEmpty || filter.statuses.contains(entry.status)
            else { continue }
            numbers.append(number)
        }
        return (numbers, number < entries.count ? number : nil)
    }

    /// Sales by the day they were placed, without cancelled orders.
    package func report(since: Day?, until: Day?) -> [DaySales] {
        var rows: [DaySales] = []
        for (key, totals) in sales.rows where totals.orders > 0 {
            let (day, currency) = (Day(index: Int(key >> 16)), products[Int(key & 0xFFFF)].currency)
            guard day >= since ?? day, day <= until ?? day else { continue }
            let today = rows.indices.reversed().prefix { rows[$0].day == day }
            let index = today.first { rows[$0].currency == currency } ?? rows.count
            if index == rows.count { rows.append(DaySales(day: day, currency: currency)) }
            rows[index].orders += totals.orders
            rows[index].cakes += totals.cakes
            rows[index].revenueCents += totals.cents
        }
        return rows
    }
}
