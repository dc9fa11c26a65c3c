import Archive
import CupcakeCore
import Journal
import Posix

/// The log, and the socket thread's index of it. Calls to the log and the disk belong on a worker's thread.
final class Store {
    let journal: Journal
    /// The journal, or in a cluster the shared log that it is a copy of.
    var log: any EventLog
    let disk: any Disk
    var index: LogIndex
    let health: StorageHealth
    /// The last record that is synced, and whether it is a seal.
    private(set) var lastSequence: Int
    private(set) var isSealed: Bool
    let checkpointFolder: CheckpointFolder
    /// The last record that the checkpoint covered at the start, or 0 if the whole journal was replayed.
    let checkpointSequence: Int

    /// Opens the journal. Returns the shop that its records make, from the checkpoint on if that can be used.
    static func open(_ disk: any Disk, segmentSize: Int = Journal.usualSegmentSize) throws(JournalError) -> (
        store: Store, shop: Shop
    ) {
        var folder = CheckpointFolder(disk)
        var checkpoint = Checkpoint()
        do { checkpoint = try folder.load() ?? checkpoint } catch {
            Log.info("reading the whole journal, since the checkpoint cannot be used: \(error.reason)")
        }
        // The tables are moved out of the checkpoint. If they were shared, replay would copy each page that it changes.
        let shop = Shop(exchange(&checkpoint.shop, with: Shop().snapshot))
        var index = exchange(&checkpoint.index, with: LogIndex())
        var progress = Progress("Reading the journal")
        defer { progress.clear() }
        let journal = try Journal(disk, after: checkpoint.summary, segmentSize: segmentSize) {
            segment throws(JournalError) in
            progress.show(segment.number, of: segment.newestNumber)
            try segment.forEachEvent(on: disk, withDetails: false) { record, event in
                if let event {
                    index.add(shop.apply(event), sequence: record.sequence, at: segment.position(of: record))
                }
            }
        }
        return (Store(journal, on: disk, index: index, folder: folder, after: checkpoint.summary.lastSequence), shop)
    }

    private init(_ journal: Journal, on disk: any Disk, index: LogIndex, folder: CheckpointFolder, after: Int) {
        if journal.tornByteCount > 0 {
            let folder = "\(disk.location)/\(Layout.setAside)"
            Log.warning(
                "cut \(journal.tornByteCount) bytes of an unfinished write from the journal's end; see \(folder)")
        }
        self.journal = journal
        log = journal
        self.disk = disk
        health = StorageHealth(of: disk)
        self.index = index
        checkpointFolder = folder
        checkpointSequence = after
        lastSequence = journal.lastSequence
        isSealed = journal.isSealed
    }

    /// Takes in a batch that has been synced. With no effects, it was a seal.
    func add(_ effects: [Effect], at positions: [Position], lastSequence: Int) {
        let firstSequence = lastSequence - effects.count + 1
        for offset in effects.indices {
            index.add(effects[offset], sequence: firstSequence + offset, at: positions[offset])
        }
        self.lastSequence = lastSequence
        isSealed = effects.isEmpty
    }

    /// Takes in one record that was copied from the shared log. A seal has no effect.
    func add(_ effect: Effect?, sequence: Int, at position: Position) {
        if let effect { index.add(effect, sequence: sequence, at: position) }
        lastSequence = sequence
        isSealed = effect == nil
    }
}
