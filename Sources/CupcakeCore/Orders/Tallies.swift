import Archive

/// Running totals over the order book's entries. Every change takes the old entry out and counts the new one in, so
/// the totals cannot drift from the entries.
struct Tallies {
    /// What is due on one day, without cancelled orders.
    fileprivate struct Workload {
        var orders = 0
        var cakes = 0
        var ordersBySlot = SortedTable<UInt16, Int>()
    }

    /// The orders that wait for the kitchen and are due on one day.
    private struct Queue: Archivable, BitwiseCopyable {
        var length = 0
        /// No order with a lower number is in the queue.
        var front = Int.max
    }

    private(set) var counts = StatusCounts()
    private(set) var held: Set<Int> = []
    private var workloadsByDueDay = SortedTable<UInt16, Workload>()
    private var queuesByDueDay = SortedTable<UInt16, Queue>()

    func cakes(due day: Day) -> Int { UInt16(exactly: day.index).flatMap { workloadsByDueDay[$0]?.cakes } ?? 0 }

    func orders(due day: Day) -> Int { UInt16(exactly: day.index).flatMap { workloadsByDueDay[$0]?.orders } ?? 0 }

    /// How many orders have each time in the span.
    func bookings(for handover: Handover, on day: Day, during span: Range<TimeOfDay>) -> [(TimeOfDay, Int)] {
        guard let table = UInt16(exactly: day.index).flatMap({ workloadsByDueDay[$0]?.ordersBySlot }) else { return [] }
        let (first, end) = (SlotCode(handover, start: span.lowerBound), SlotCode(handover, start: span.upperBound))
        return table.rows(from: first.bits, through: end.bits - 1).compactMap { bits, count in
            let code = SlotCode(bits: bits)
            return code.handover == handover ? code.start.map { ($0, count) } : nil
        }
    }

    /// Counts an entry in, or with a `sign` of -1 takes it out.
    mutating func count(_ entry: OrderBook.Entry, number: Int, cakes: Int, sign: Int) {
        counts[entry.status] += sign
        if entry.isHeld {
            if sign > 0 { held.insert(number) } else { held.remove(number) }
        }
        if case .cancelled = entry.status { return }
        workloadsByDueDay.update(entry.due, startingFrom: Workload()) { workload in
            workload.orders += sign
            workload.cakes += sign * cakes
            if entry.slot.start != nil { workload.ordersBySlot.update(entry.slot.bits, startingFrom: 0) { $0 += sign } }
        }
        guard entry.isWaiting else { return }
        let length = queuesByDueDay.update(entry.due, startingFrom: Queue()) { queue in
            queue.length += sign
            queue.front = min(queue.front, number)
            return queue.length
        }
        if length == 0 { queuesByDueDay.remove(entry.due) }
    }

    mutating func nextWaiting(dueBy today: Day, in entries: PagedArray<OrderBook.Entry>) -> Int? {
        guard let (due, queue) = queuesByDueDay.rows.first, Int(due) <= today.index else { return nil }
        var number = queue.front
        while !(entries[number - 1].isWaiting && entries[number - 1].due == due) { number += 1 }
        queuesByDueDay.update(due, startingFrom: queue) { $0.front = number }
        return number
    }
}

extension Tallies: Archivable {
    init(from archive: inout ArchiveReader) throws(UnusableArchive) {
        counts = try archive.read()
        held = try archive.read()
        workloadsByDueDay = try archive.read()
        queuesByDueDay = try archive.read()
    }

    func write(to archive: inout ArchiveWriter) {
        archive.write(counts, held, workloadsByDueDay, queuesByDueDay)
    }
}

extension Tallies.Workload: Archivable {
    init(from archive: inout ArchiveReader) throws(UnusableArchive) {
        orders = try archive.read()
        cakes = try archive.read()
        ordersBySlot = try archive.read()
    }

    func write(to archive: inout ArchiveWriter) { archive.write(orders, cakes, ordersBySlot) }
}
