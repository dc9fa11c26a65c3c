import CupcakeCore
import CupcakeProtocol
import JSON
import Journal

/// `order.list`. The socket thread picks a bounded run of candidates from memory, the reader thread reads and filters
/// them, and they take turns until the page is full.
extension Engine {
    private struct Page: Sendable {
        static let mostBytes = 1 << 20
        /// A long search gives what it has by then, with `next` to go on from.
        static let mostMilliseconds = 1000

        let limit: Int
        let position: FeedPosition
        var orders: [[UInt8]] = []
        var size = 0
        /// The last number that has been looked at, or nil at the end of the book.
        var next: Int?

        var isFull: Bool { orders.count >= limit || size >= Self.mostBytes }
    }

    func list(_ filter: OrderFilter, after: Int, limit: Int, for ticket: Ticket) {
        fill(Page(limit: limit, position: position(of: .orders), next: after), with: filter, for: ticket)
    }

    private func fill(_ page: Page, with filter: OrderFilter, for ticket: Ticket) {
        let wanted = filter.search == nil ? page.limit - page.orders.count : Request.largestPage
        let (numbers, last) = shop.orders.scan(filter, after: page.next ?? 0, limit: wanted)
        let candidates = numbers.compactMap { number in shop.orders[number].map { (number, $0) } }
        inBackground(for: ticket) { [store] () throws(JournalError) in
            try Self.read(candidates, through: last, from: store, into: page, filter)
        } then: { [self] page in
            let isLate = now.elapsedMilliseconds - ticket.arrivalMilliseconds > Page.mostMilliseconds
            guard page.isFull || page.next == nil || isLate else { return fill(page, with: filter, for: ticket) }
            replyNow(ticket, with: page)
        }
    }

    private static func read(
        _ candidates: [(Int, OrderBook.Entry)], through last: Int?, from store: Store, into page: Page,
        _ filter: OrderFilter
    ) throws(JournalError) -> Page {
        var page = page
        var reader = RecordReader(store.disk, forMany: true)
        let passes = filter.storedOrderTest()
        for (number, entry) in candidates {
            guard !page.isFull else { return page }
            page.next = number
            let order = try store.placement(of: number, using: &reader).updated(to: entry).order
            guard passes(order) else { continue }
            let text = JSONWriter.object(order.writeMembers)
            page.orders.append(text)
            page.size += text.count
        }
        page.next = last
        return page
    }

    private func replyNow(_ ticket: Ticket, with page: Page) {
        replyNow(ticket) { writer in
            writer.array("orders", page.orders) { $0.value(encoded: $1) }
            writer.key("next")
            if let next = page.next { writer.value(next) } else { writer.null() }
            page.position.writeMembers(to: &writer)
        }
    }
}
