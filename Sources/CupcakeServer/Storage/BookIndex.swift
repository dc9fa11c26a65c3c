import Archive
import CupcakeCore
import Journal

/// The synced changes that the books have entered, and where their records are. Placed orders are in `OrderIndex`.
struct BookIndex {
    struct Link {
        let position: Position
        let change: BookChange
    }

    /// In the order of the log.
    private(set) var links = PagedArray<Link>()
    /// By `Day.index`, a stretch of the links that has all that are entered on that day.
    private var spans: [Int: ClosedRange<Int>] = [:]

    init() {}

    mutating func add(_ change: BookChange, at position: Position) {
        spans[change.day.index] = (spans[change.day.index]?.lowerBound ?? links.count)...links.count
        links.append(Link(position: position, change: change))
    }

    /// In no particular order.
    func spans(since: Day?, until: Day?) -> [(day: Day, links: ClosedRange<Int>)] {
        spans.map { (Day(index: $0.key), $0.value) }.filter { day, _ in day >= since ?? day && day <= until ?? day }
    }
}

extension BookIndex: Archivable {
    init(from archive: inout ArchiveReader) throws(UnusableArchive) {
        links = try archive.read()
        spans = try archive.read()
    }

    func write(to archive: inout ArchiveWriter) { archive.write(links, spans) }
}
