import Archive
import CupcakeCore
import Journal

/// Where each synced order's records are.
///
/// The records after the one that placed an order form a chain, from the newest back. Its amendments and its records
/// about money form a second chain. A chain refers to a link by its place, counted from 1, and 0 ends the chain.
struct OrderIndex {
    private struct RecordLink {
        let position: Position
        let previous: UInt32
        /// The order's progress, and its newest `ChangeLink`, after this record.
        let progress: OrderProgress
        let newestChange: UInt32
    }

    private struct ChangeLink {
        let change: OrderLocation.Change
        let previous: UInt32
    }

    /// A history gives the first record and so many of the latest.
    static let longestHistory = 1000

    private var placed = PagedArray<Position>()
    private var newestRecords = PagedArray<UInt32>()
    private var records = PagedArray<RecordLink>()
    private var changes = PagedArray<ChangeLink>()
    private(set) var recordCount = 0

    func has(_ number: Int) -> Bool { number >= 1 && number <= placed.count && placed[number - 1] != .nowhere }

    /// Where to read an order that is synced. It will show the given progress, or else what is synced.
    func location(of number: Int, progress: OrderProgress? = nil) -> OrderLocation {
        let newest = newestRecord(of: number)
        var found: [OrderLocation.Change] = []
        var next = newest?.newestChange ?? 0
        while next > 0 {
            let link = changes[Int(next) - 1]
            found.append(link.change)
            next = link.previous
        }
        return OrderLocation(
            number: number, placed: has(number) ? placed[number - 1] : .nowhere, changes: found.reversed(),
            progress: progress ?? newest?.progress ?? .new)
    }

    /// The record that placed an order that the index `has`.
    func placement(of number: Int) -> Position { placed[number - 1] }

    func historyPositions(of number: Int) -> [Position] {
        guard has(number) else { return [] }
        return [placed[number - 1]] + latestRecords(of: number).reversed().map(\.position)
    }

    /// The record that delivered or cancelled the order. Nil if the order is open.
    func closingPosition(of number: Int) -> Position? {
        guard let status = newestRecord(of: number)?.progress.status, !status.isOpen else { return nil }
        return latestRecords(of: number).prefix { $0.progress.status == status }.last?.position
    }

    mutating func add(_ effect: OrderEffect, at position: Position) {
        recordCount += 1
        let index = effect.number - 1
        guard !effect.isNew else {
            placed.fill(to: index, with: .nowhere)
            newestRecords.fill(to: index + 1, with: 0)
            return placed.append(position)
        }
        var newestChange = newestRecord(of: effect.number)?.newestChange ?? 0
        if let summary = effect.change {
            changes.append(ChangeLink(change: .init(position: position, summary: summary), previous: newestChange))
            newestChange = UInt32(clamping: changes.count)
        }
        records.append(
            RecordLink(
                position: position, previous: newestRecords[index], progress: effect.progress,
                newestChange: newestChange))
        newestRecords[index] = UInt32(clamping: records.count)
    }

    private func newestRecord(of number: Int) -> RecordLink? {
        has(number) ? record(at: newestRecords[number - 1]) : nil
    }

    private func record(at place: UInt32) -> RecordLink? { place > 0 ? records[Int(place) - 1] : nil }

    /// Newest first.
    private func latestRecords(of number: Int) -> [RecordLink] {
        guard let newest = newestRecord(of: number) else { return [] }
        return Array(sequence(first: newest) { record(at: $0.previous) }.prefix(Self.longestHistory))
    }
}

extension OrderIndex: Archivable {
    init(from archive: inout ArchiveReader) throws(UnusableArchive) {
        placed = try archive.read()
        newestRecords = try archive.read()
        records = try archive.read()
        changes = try archive.read()
        recordCount = try archive.read()
    }

    func write(to archive: inout ArchiveWriter) { archive.write(placed, newestRecords, records, changes, recordCount) }
}
