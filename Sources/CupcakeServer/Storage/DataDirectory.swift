import CupcakeCore
import Journal
import Posix

extension Directory {
    /// Opens a data directory, making it if need be, and keeps every other daemon out for as long as this lives.
    static func claiming(_ path: String, asOwner: Bool = false) throws -> Directory {
        let isNew = !Path.exists(path)
        try Path.makeDirectories(path)
        if isNew { try Directory(Path.directory(of: path)).syncDirectory(".") }
        let disk = try Directory(path, asOwner: asOwner)
        guard try disk.tryLock() else {
            throw Failure(.other, "another cupcaked is using \(path); stop it, or choose another --data-dir")
        }
        // An empty directory was made for this. One with other things in it may be shared on purpose.
        if try disk.names(in: ".").isEmpty { disk.closeToOthers() }
        return disk
    }
}

/// Checks that keep a daemon from giving out again the numbers of orders that its journal has lost.
extension Disk {
    /// A new journal would give their numbers out again, and overwrite what may be the orders' last copies.
    private func requireJournalForOrderFiles() throws {
        guard try names(in: Layout.journal).isEmpty, try EndMarker.read(from: self) == nil,
            try !names(in: OrderFolder.name).isEmpty
        else { return }
        let remedy = "run `cupcaked restore` from a backup, or move them away to start a new shop"
        throw Failure(.badJournal, "\(location)/\(OrderFolder.name) has order files but no journal; \(remedy)")
    }

    /// By how many records the marker has gone back, as it does when a backup is copied over the data.
    var recordsLostToOlderCopy: Int {
        guard let marker = try? EndMarker.read(from: self),
            let copy = try? EndMarker.read(from: self, path: Layout.markerCopy)
        else { return 0 }
        return max(copy.sequence - marker.sequence, 0)
    }

    /// Opens the store for the daemon. A cluster's node may have an older journal, since it catches up from the database.
    func openStore(inCluster: Bool) throws -> (store: Store, shop: Shop) {
        try requireJournalForOrderFiles()
        if !inCluster {
            try Membership.requireNone(on: self, status: .badSettings, advice: "put cluster back in the settings")
        }
        do { return try inCluster ? Store.open(self) : openStoreUnlessOlderCopy() } catch JournalError.damaged(let what)
        {
            throw Failure(.badJournal, "\(JournalError.damaged(what)); \(adviceOnDamage)")
        }
    }

    private func openStoreUnlessOlderCopy() throws -> (store: Store, shop: Shop) {
        let olderCopy = Failure(
            .badJournal,
            "the journal in \(location) is older than the files beside it, as if a backup had been copied over it; "
                + "run `cupcaked restore` with that backup, or `cupcaked repair` to go on from this journal")
        guard recordsLostToOlderCopy == 0 else { throw olderCopy }
        let opened = try Store.open(self)
        guard try OrderFolder(disk: self).latestNumber() <= opened.shop.orders.lastNumber else { throw olderCopy }
        // Each later marker fills the copy in. A full disk may have no room for it, which must not stop the daemon.
        _ = try? open(Layout.markerCopy, .write)
        return opened
    }

    /// What to do about a damaged journal. A node's journal must stay a copy of the cluster's, so it cannot be repaired.
    var adviceOnDamage: String {
        (try? exists(Membership.path)) == true
            ? "stop this node, move its data directory away and start it, and it fills itself from the database"
            : "stop the daemon and run `cupcaked repair`, or `cupcaked restore` from a backup"
    }
}
