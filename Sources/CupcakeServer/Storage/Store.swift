import CupcakeCore
import JSON
import Journal
import Posix

/// The journal, and the way back from an order's number to its record. Every call here may wait for the disk.
final class Store: Sendable {
    /// One batch's work.
    struct Job: Sendable {
        var payloads = Payloads()
        /// Which payloads place which orders.
        var placed: [(index: Int, number: Int)] = []
        var moved: [(number: Int, status: OrderStatus)] = []
        /// Orders to read once the payloads are synced.
        var lookups: [Int] = []
        var seals = false

        var writes: Bool { payloads.count > 0 || seals }

        mutating func clear(keepingCapacity: Bool) {
            payloads.removeAll(keepingCapacity: keepingCapacity)
            placed.removeAll(keepingCapacity: keepingCapacity)
            (moved, lookups, seals) = ([], [], false)
        }
    }

    struct Outcome: Sendable {
        var syncMicroseconds: Int?
        var found: [Result<Placement, JournalError>] = []
    }

    let disk: any Disk
    let journal: Locked<Journal>
    let index: Locked<OrderIndex>
    /// Held from reading an order until its file is written, and while erasing, so that no erased detail comes back.
    let filing = Locked(0)  // Not `()`, which has no address of its own for ThreadSanitizer to watch.

    /// Replays the journal into `shop`. The order files are known to be right up to record `filedThrough`.
    init(_ disk: any Disk, into shop: Shop, filedThrough: Int = 0, segmentSize: Int = Journal.usualSegmentSize)
        throws(JournalError)
    {
        var index = OrderIndex()
        var unerased: [Int] = []
        let journal = try Journal(disk, segmentSize: segmentSize) { segment throws(JournalError) in
            try segment.forEachEvent(on: disk, skimming: true) { record, event in
                switch event {
                case .placed(let placement): index.add(placement.order.number, at: segment.position(of: record))
                case .erased(let number) where shop.orders[number]?.isErased == false: unerased.append(number)
                default: if let move = event?.statusChange { index.set(move.number, to: move.status) }
                }
                if let event { shop.apply(event) }
                if record.sequence <= filedThrough { index.markUnfiled(from: index.lastNumber + 1) }
            }
        }
        index.sequence = journal.nextSequence - 1
        if filedThrough > index.sequence { index.markUnfiled(from: 1) }
        self.disk = disk
        self.journal = Locked(journal)
        self.index = Locked(index)
        if let cut = journal.cutTail {
            Log.warning("cut \(cut.size) bytes of an unfinished write from the journal's end; they are in \(cut.path)")
        }
        for number in unerased {
            do { _ = try erase(number) } catch { Log.error("erase order \(number) again: \(error)") }
        }
    }

    /// Fails as a whole only if the payloads could not be synced.
    func perform(_ job: Job) -> Result<Outcome, SystemError> {
        var outcome = Outcome()
        if job.writes {
            let start = monotonicMicroseconds()
            do { try write(job) } catch { return .failure(error) }
            outcome.syncMicroseconds = monotonicMicroseconds() - start
        }
        var reader = RecordReader(disk)
        outcome.found = job.lookups.map { number in
            Result { () throws(JournalError) in try placement(of: number, using: &reader) }
        }
        return .success(outcome)
    }

    private func write(_ job: Job) throws(SystemError) {
        let (positions, sequence) = try journal.withLock { journal throws(SystemError) in
            if job.payloads.count == 0 { try journal.seal() }
            return (job.payloads.count == 0 ? [] : try journal.append(job.payloads), journal.nextSequence)
        }
        index.withLock { index in
            for order in job.placed { index.add(order.number, at: positions[order.index]) }
            for move in job.moved { index.set(move.number, to: move.status) }
            index.sequence = sequence - 1
        }
    }

    func close() throws(SystemError) { try journal.withLock { journal throws(SystemError) in try journal.close() } }

    /// The order as it was placed, with the status that was last synced.
    func placement(of number: Int, using reader: inout RecordReader) throws(JournalError) -> Placement {
        try record(of: number, using: &reader).placement
    }

    func record(of number: Int, using reader: inout RecordReader) throws(JournalError)
        -> (placement: Placement, json: JSON, position: Position)
    {
        var misplaced: JournalError { .damaged("order \(number) is not where it was written") }
        guard let entry = index.withLock({ $0[number] }) else { throw misplaced }
        let line = try reader.line(at: entry.position)
        guard let json = try? JSON(parsing: line), let placement = Placement(json: json),
            placement.order.number == number
        else { throw misplaced }
        return (placement.updated(to: entry.status), json, entry.position)
    }
}
