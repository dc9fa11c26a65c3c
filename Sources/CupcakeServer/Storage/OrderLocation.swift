import CupcakeCore
import CupcakeRecords
import JSON
import Journal

/// All that another thread needs to read one order.
struct OrderLocation: Sendable {
    /// An amendment, or a record about money.
    struct Change: BitwiseCopyable, Sendable {
        let position: Position
        let summary: ChangeSummary
    }

    let number: Int
    let placed: Position
    /// Oldest first.
    let changes: [Change]
    let progress: OrderProgress

    /// Every record that holds a part of the order, oldest first.
    var positions: [Position] { [placed] + changes.map(\.position) }

    /// The record that placed the order, and then one for each amendment. Each holds a whole revision.
    var revisionPositions: [Position] { [placed] + changes.filter(\.summary.isAmendment).map(\.position) }

    private var latestRevisionPosition: Position { changes.last(where: \.summary.isAmendment)?.position ?? placed }

    func latestRevision(passes sieve: SearchSieve, with reader: any RecordReader) throws(JournalError) -> Bool {
        try reader.line(at: latestRevisionPosition).withUnsafeBufferPointer(sieve.passes)
    }

    /// Reads the record at each of `positions`.
    func readRecords(with reader: any RecordReader) throws(JournalError) -> [EventRecord] {
        try positions.map { position throws(JournalError) in try reader.read(at: position, ofOrder: number).record }
    }

    /// Reads the latest revision and the records about money, and none of the earlier revisions.
    func read(with reader: any RecordReader) throws(JournalError) -> StoredOrder {
        let revision = try reader.read(at: latestRevisionPosition, ofOrder: number)
        guard var stored = StoredOrder(revision.record.event, progress: progress) else {
            throw .misplaced(order: number)
        }
        stored.byteCount = revision.byteCount
        stored.amendments = changes.map(\.summary).filter(\.isAmendment)
        for change in changes where !change.summary.isAmendment {
            let read = try reader.read(at: change.position, ofOrder: number)
            guard case .order(let event) = read.record.event else { throw .misplaced(order: number) }
            stored.apply(event, by: read.record.stamp?.by)
            stored.byteCount += read.byteCount
        }
        return stored
    }
}

extension RecordReader {
    /// Reads a record that the index says is about this order.
    func read(at position: Position, ofOrder number: Int) throws(JournalError) -> (
        record: EventRecord, sequence: Int, byteCount: Int
    ) {
        let line = try line(at: position)
        guard let json = try? JSON(parsing: line), let record = EventRecord(json: json),
            record.event.orderNumber == number, let sequence = json["seq"]?.int
        else { throw .misplaced(order: number) }
        return (record, sequence, line.count)
    }
}

extension JournalError {
    static func misplaced(order number: Int) -> JournalError { .damaged("order \(number) is not where it was written") }
}
