import Archive
import CupcakeCore
import CupcakeRecords
import JSON
import Journal

/// What replaying the journal up to one record gives. The tables about orders and the log are saved as they lie in
/// memory, and every other feature as the records of its own events.
struct Checkpoint: Sendable {
    var shop = Shop().snapshot
    var index = LogIndex()
    var summary = JournalSummary()
}

extension Checkpoint: Archivable {
    /// A release uses only its own checkpoints. Between releases, raise this with any change to an `Archivable` type.
    static let layout = 7

    init(from archive: inout ArchiveReader) throws(UnusableArchive) {
        let orders: OrderBook.Snapshot = try archive.read()
        let events = try [Event](from: &archive)
        shop = Shop.Snapshot(orders: orders) { events }
        index = try archive.read()
        summary = try archive.read()
    }

    func write(to archive: inout ArchiveWriter) { archive.write(shop.orders, shop.events(), index, summary) }
}

extension Event: Archivable {
    package init(from archive: inout ArchiveReader) throws(UnusableArchive) {
        guard let json = try? JSON(parsing: Array(String(from: &archive).utf8)), let event = Event(record: json) else {
            throw UnusableArchive("it has a record that this version cannot read")
        }
        self = event
    }

    package func write(to archive: inout ArchiveWriter) {
        archive.write(String(decoding: JSONWriter.object(writeRecord), as: UTF8.self))
    }
}
