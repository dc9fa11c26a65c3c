import CupcakeCore
import JSON
import Journal

/// All that another thread needs to read one order.
struct OrderLocation: Sendable {
    let number: Int
    /// The record that placed it, and those of its amendments and payments, oldest first.
    let placed: Position
    let changes: [Position]
    let state: OrderState

    var positions: [Position] { [placed] + changes }

    func hasRecord(passing sieve: SearchSieve, with reader: any RecordReader) throws(JournalError) -> Bool {
        var passes = false
        try reader.withLine(at: placed) { passes = sieve.passes($0) }
        for position in changes where !passes { try reader.withLine(at: position) { passes = sieve.passes($0) } }
        return passes
    }

    func read(with reader: any RecordReader) throws(JournalError) -> StoredOrder {
        var records: [EventRecord] = []
        var byteCount = 0
        for position in positions {
            let line = try reader.line(at: position)
            records.append(try record(in: line, ofOrder: number).record)
            byteCount += line.count
        }
        guard let stored = StoredOrder(records, in: state, byteCount: byteCount) else {
            throw .misplaced(order: number)
        }
        return stored
    }
}

/// An order that has been read from the log.
struct StoredOrder: Sendable {
    /// One for each of its location's positions.
    let records: [EventRecord]
    let placement: Placement
    private(set) var amendments: [Amendment] = []
    private(set) var payments: [PaymentEntry] = []
    /// As it is now.
    private(set) var order: Order
    /// The size of its records.
    let byteCount: Int

    fileprivate init?(_ records: [EventRecord], in state: OrderState, byteCount: Int) {
        guard case .order(.placed(let placement)) = records.first?.event else { return nil }
        self.records = records
        self.placement = placement
        self.byteCount = byteCount
        order = placement.order
        for record in records {
            if case .order(.amended(let amendment)) = record.event { amendments.append(amendment) }
            if case .order(.paid(let entry)) = record.event { payments.append(entry) }
        }
        order = (amendments.last?.order ?? order).current(in: state, payments: payments.map(\.payment))
    }
}

/// Reads a record that the index says is about this order.
func record(in line: [UInt8], ofOrder number: Int) throws(JournalError) -> (record: EventRecord, sequence: Int) {
    guard let json = try? JSON(parsing: line), let record = EventRecord(json: json), record.event.orderNumber == number,
        let sequence = json["seq"]?.int
    else { throw .misplaced(order: number) }
    return (record, sequence)
}

extension JournalError {
    fileprivate static func misplaced(order number: Int) -> JournalError {
        .damaged("order \(number) is not where it was written")
    }
}
