import CupcakeCore
import Journal
import Posix

/// Removes some orders' personal details from every file.
///
/// The log is rewritten last. While it has any of the details the erasure counts as unfinished, so a retry or the next
/// start does all of it again.
struct ErasureJob: Sendable {
    private typealias Found = (location: OrderLocation, order: Order, records: [EventRecord])

    private let locations: [OrderLocation]
    private let log: any EventLog
    private let disk: any Disk

    init(of numbers: some Sequence<Int>, in store: Store) {
        locations = numbers.map { store.index.orders.location(of: $0) }
        log = store.log
        disk = store.disk
    }

    /// Returns, by order number, why an order's details may still be there.
    func run() -> [Int: String] {
        guard !locations.isEmpty else { return [:] }
        var failures: [Int: String] = [:]
        var found: [Found] = []
        let reader = log.makeReader()
        for location in locations {
            do {
                let records = try location.readRecords(with: reader)
                guard records.contains(where: { $0.withoutDetails() != nil }) else { continue }
                found.append((location, try location.read(with: reader).order, records))
            } catch { failures[location.number] = error.description }
        }
        do { try erase(found) } catch {
            for order in found { failures[order.location.number] = error.description }
        }
        return failures
    }

    private func erase(_ orders: [Found]) throws(JournalError) {
        let ids = ErasureSet(orders.map { .id($0.order.id) })
        let copies = try journaling { () throws(SystemError) in
            try StrayCopies(of: ids, under: [Layout.setAside], on: disk)
        }
        try copies.erase(knowing: orders.flatMap(\.records).map(\.event))
        try journaling { () throws(SystemError) in
            let folder = OrderFolder(disk: disk)
            for order in orders { try folder.rewrite(erased: order.order) }
            try folder.syncDirectories(of: orders.map(\.order))
        }
        try log.redact(
            orders.flatMap { zip($0.records, $0.location.positions) }.compactMap {
                Redaction(erasing: $0, at: $1)
            })
    }
}

extension Redaction {
    /// Nil if the record has no personal details.
    init?(erasing record: EventRecord, at position: Position) {
        guard let blank = record.withoutDetails() else { return nil }
        self.init(at: position, Payload(blank))
    }
}
