import Archive
import CupcakeCore
import Journal

/// What the socket thread knows of the log's synced records.
struct LogIndex {
    private(set) var orders = OrderIndex()
    private(set) var books = BookIndex()
    private(set) var events = EventIndex()
    /// Where each revision of the settings is, oldest first.
    private(set) var settings: [Position] = []
    /// By id.
    private(set) var images: [String: Position] = [:]
    /// The erasures that are in the log, but whose details may still be on disk.
    var unfinishedErasures: Set<Erasure> = []
    /// For each list that has been erased, the sequence number of its latest erasure.
    private(set) var listErasures: [ListKey: Int] = [:]

    mutating func add(_ effect: Effect, sequence: Int, at position: Position) {
        if effect.isInEventQueue { events.add(sequence) }
        if let erasure = effect.listErasure {
            unfinishedErasures.insert(.list(erasure))
            listErasures[erasure.list] = sequence
        }
        switch effect.settings {
        case .changed: settings.append(position)
        case .imageAdded(let id): images[id] = position
        case .imageDropped(let id): images[id] = nil
        case nil: break
        }
        guard let order = effect.order else { return }
        orders.add(order, at: position)
        if let change = order.bookChange { books.add(change, at: position) }
        if order.isErasure { unfinishedErasures.insert(.order(number: order.number)) }
    }
}

extension LogIndex: Archivable {
    init(from archive: inout ArchiveReader) throws(UnusableArchive) {
        orders = try archive.read()
        books = try archive.read()
        events = try archive.read()
        settings = try archive.read()
        images = try archive.read()
        unfinishedErasures = try archive.read()
        listErasures = try archive.read()
    }

    func write(to archive: inout ArchiveWriter) {
        archive.write(orders, books, events, settings, images, unfinishedErasures, listErasures)
    }
}
