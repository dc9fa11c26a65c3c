import CupcakeCore
import CupcakeProtocol
import CupcakeRecords
import JSON
import Journal

extension GetReport: HandledOperation {
    func handle(in context: RequestContext<Self>) -> Answer<Reply> {
        context.closeEndedDays(since: since)
        return .reply(context.shop.orders.report(since: since, until: until, by: basis))
    }
}

extension RequestContext {
    /// A day that has been shown as ended must stay so even if the clock then steps back, so today's start is stored.
    /// While storage fails, the books can still be read.
    fileprivate func closeEndedDays(since: Day?) {
        guard since.map({ $0 < now.today }) ?? true, engine.commitLoop.mayWriteUnasked else { return }
        try? commit(shop.beginDay(at: now).map(Event.order))
    }
}

/// The socket thread picks a bounded run of entries from memory, and another thread completes them from their records.
extension ListEntries: HandledOperation {
    /// A stretch of orders' numbers that has one day's placements, or of the index's links that has one day's changes.
    private struct Run {
        let day: Day
        let isChanges: Bool
        let places: ClosedRange<Int>

        /// A cursor is this plus a place, which has 32 bits. So cursors rise by day, with the placements first.
        var base: Int { day.index << 33 + (isChanges ? 1 << 32 : 0) }
    }

    private struct Candidate: Sendable {
        let position: Position
        /// Nil for a placement, whose record has all of it.
        var entry: BookEntry?
    }

    /// The most places that one page looks at, so that it cannot hold up other requests.
    private static let longestScan = 50_000
    private static let chargedBytesForEntry = 512

    func handle(in context: RequestContext<Self>) -> Answer<Reply> {
        context.closeEndedDays(since: since)
        return context.afterSync {
            let (candidates, next) = scan(context.engine.shop, context.engine.store.index)
            context.request.charge?.bytes += candidates.count * Self.chargedBytesForEntry
            return context.afterJob(on: context.engine.slowReads) {
                [log = context.engine.store.log] () throws(JournalError) in
                try Self.read(candidates, with: log.makeReader())
            } then: { read in
                var entries = read.filter { !$0.rates.isEmpty || !$0.payments.isEmpty || $0.kind == .card }
                // An erasure may not have reached the record yet.
                for index in entries.indices where context.engine.shop.orders[entries[index].number]?.isErased == true {
                    if entries[index].kind == .credited { entries[index].reason = nil }
                }
                return .reply(Reply(entries: entries, next: next))
            }
        }
    }

    private func isWanted(_ kind: BookEntry.Kind) -> Bool { kinds.isEmpty || kinds.contains(kind) }

    private func runs(_ shop: Shop, _ index: LogIndex) -> [Run] {
        var runs = index.books.spans(since: since, until: until).map { Run(day: $0, isChanges: true, places: $1) }
        // Nothing has been paid of an order that is being placed.
        if basis == .placed, isWanted(.placed) {
            runs += shop.orders.numbersPlaced(since: since, until: until).map {
                Run(day: $0, isChanges: false, places: $1)
            }
        }
        return runs.sorted { $0.base < $1.base }
    }

    private func scan(_ shop: Shop, _ index: LogIndex) -> (candidates: [Candidate], next: Int?) {
        var candidates: [Candidate] = []
        var cursor = after ?? -1
        var looks = 0
        for run in runs(shop, index) where cursor < run.base + run.places.upperBound {
            for place in max(run.places.lowerBound, cursor + 1 - run.base)...run.places.upperBound {
                guard candidates.count < limit ?? 100, looks < Self.longestScan else { return (candidates, cursor) }
                cursor = run.base + place
                looks += 1
                if run.isChanges {
                    let link = index.books.links[place]
                    guard link.change.day == run.day, isWanted(link.change.kind) else { continue }
                    candidates.append(
                        Candidate(position: link.position, entry: shop.orders.bookEntry(for: link.change, by: basis)))
                } else if index.orders.has(place), shop.orders.wasPlaced(place, on: run.day) {
                    candidates.append(Candidate(position: index.orders.placement(of: place)))
                }
            }
        }
        return (candidates, nil)
    }

    private static func read(_ candidates: [Candidate], with reader: any RecordReader) throws(JournalError)
        -> [BookEntry]
    {
        try candidates.map { candidate throws(JournalError) in
            let line = try reader.line(at: candidate.position)
            let record = (try? JSON(parsing: line)).flatMap { EventRecord(json: $0, withDetails: false) }
            var entry = candidate.entry
            if case .order(.placed(let placement)) = record?.event { entry = BookEntry(placement) }
            guard let record, var entry else { throw .damaged("an entry of the books is not where it was written") }
            entry.complete(from: record)
            return entry
        }
    }
}
