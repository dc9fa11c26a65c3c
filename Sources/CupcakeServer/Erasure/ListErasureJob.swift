import CupcakeCore
import Journal
import Posix

/// Removes some lists of favorites, with their owners' names, from every file.
///
/// Nothing in memory says where a list's records are, so it reads the journal up to the last of the erasures. It may be
/// run again at any time, and is at each start that replays the record of an erasure.
struct ListErasureJob: Sendable {
    private let erasures: ErasureSet
    private let log: any EventLog
    private let disk: any Disk

    init(of erasures: [ListErasure], in store: Store) {
        self.erasures = ErasureSet(lists: erasures)
        log = store.log
        disk = store.disk
    }

    /// Returns why the lists may still be there, or nil if they are gone.
    func run() -> String? {
        guard !erasures.isEmpty else { return nil }
        do { try erase() } catch { return error.description }
        return nil
    }

    /// The log goes last, because its records have the names by which broken copies are recognised.
    private func erase() throws(JournalError) {
        let records = try findRecords()
        let copies = try journaling { () throws(SystemError) in
            try CheckpointFolder(disk).discard()
            return try StrayCopies(of: erasures, under: [Layout.setAside], on: disk)
        }
        try copies.erase(knowing: records.map(\.content.event))
        try log.redact(records.compactMap { Redaction(erasing: $0.content, at: $0.position) })
    }

    private func findRecords() throws(JournalError) -> [(position: Position, content: EventRecord)] {
        var picker = RecordPicker(erasures)
        var records: [(position: Position, content: EventRecord)] = []
        var scanner = try JournalScanner(disk)
        while picker.hasListsToPick {
            guard let segment = try scanner.next() else { throw .damaged("the record of a list's erasure is missing") }
            // Damage may hide a name, and only a repair can take it out of the journal.
            if let damage = segment.damage.first { throw .damaged(damage.description) }
            guard TextPiece.mayBeAboutList(segment.bytes) else { continue }
            for piece in TextPiece.all(in: segment.bytes) {
                guard let record = piece.record, let content = picker.pick(piece) else { continue }
                records.append((segment.position(of: record), content))
            }
        }
        return records
    }
}
