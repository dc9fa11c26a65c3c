import CupcakeCore
import CupcakeProtocol
import CupcakeRecords
import Journal

/// The socket thread picks a bounded run of candidates from memory, and another thread reads and filters them. They
/// take turns until the page is full.
extension ListOrders: HandledOperation {
    private struct Page: Sendable {
        static let mostBytes = 1 << 20
        /// After this long, a search gives what it has found, with `next` to go on from.
        static let mostMilliseconds = 1000
        /// A list that is being read counts for at least this much in its allowance, and for so much more for each
        /// candidate.
        static let chargedBytes = (least: 64 << 10, candidate: 64)
        static let searchedAtOnce = 10_000

        let limit: Int
        let position: FeedPosition
        var orders: [Order] = []
        var byteCount = 0
        /// The last number that has been looked at, or nil at the end of the book.
        var next: Int?

        var isFull: Bool { orders.count >= limit || byteCount >= Self.mostBytes }
    }

    func handle(in context: RequestContext<Self>) -> Answer<Reply> {
        fill(Page(limit: limit, position: context.position(of: .orders), next: after), in: context)
    }

    private func fill(_ page: Page, in context: RequestContext<Self>) -> Answer<Reply> {
        let wanted = filter.search == nil ? page.limit - page.orders.count : Page.searchedAtOnce
        let (candidates, last) = context.shop.orders.scan(filter, after: page.next ?? 0, limit: wanted)
        context.request.charge?.bytes =
            context.request.ownBytes + Page.chargedBytes.least + candidates.count * Page.chargedBytes.candidate
            + page.byteCount
        return context.afterSync {
            let store = context.engine.store
            let locations = candidates.map { store.index.orders.location(of: $0.number, progress: $0.progress) }
            return context.afterJob(on: context.engine.slowReads) { [log = store.log] () throws(JournalError) in
                try read(locations, through: last, with: log.makeReader(), into: page)
            } then: { page in
                let elapsed = context.now.elapsedMilliseconds - context.request.arrivalMilliseconds
                let isDone = page.isFull || page.next == nil || elapsed > Page.mostMilliseconds
                guard isDone else { return fill(page, in: context) }
                return .reply(Reply(orders: page.orders, next: page.next, position: page.position))
            }
        }
    }

    private func read(_ locations: [OrderLocation], through last: Int?, with reader: any RecordReader, into page: Page)
        throws(JournalError) -> Page
    {
        var page = page
        let passes = filter.storedOrderTest()
        let sieve = SearchSieve(filter)
        for location in locations {
            guard !page.isFull else { return page }
            page.next = location.number
            if let sieve, try !location.latestRevision(passes: sieve, with: reader) { continue }
            let stored = try location.read(with: reader)
            let order = stored.order
            guard passes(order) else { continue }
            page.orders.append(order)
            page.byteCount += stored.byteCount
        }
        page.next = last
        return page
    }
}
