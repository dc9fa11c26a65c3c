import CupcakeCore
import Journal
import Posix

/// What the engine does as a node of a cluster.
extension Engine {
    /// False only on a standby.
    var isLeading: Bool { leadership?.isLeading ?? true }

    /// Applies records that the leader committed, and that are now in this node's journal.
    func apply(copied records: [(sequence: Int, position: Position, event: Event?)]) {
        guard !records.isEmpty else { return }
        for record in records {
            store.add(record.event.map(shop.apply), sequence: record.sequence, at: record.position)
        }
        eraseCopies(ofLost: records.compactMap { $0.event.flatMap(erasedLostOrder) })
        commitLoop.syncedCounts = ShopCounts(of: shop)
        store.health.forgetFailure()
    }

    private func erasedLostOrder(in event: Event) -> OrderReference? {
        switch event {
        case .order(.erasedOutsideJournal(let id)): .id(id)
        case .order(.erased(let number)) where shop.orders[number] == nil: .number(number)
        default: nil
        }
    }

    /// The eraser knows only the orders that the shop has. A standby may also hold what a repair left of a lost one.
    private func eraseCopies(ofLost references: [OrderReference]) {
        guard !references.isEmpty else { return }
        housekeeping.run(for: nil) { [log = store.log, disk = store.disk] in
            Result { () throws(JournalError) in try LostOrder.erase(references, in: log, on: disk) }
        } then: { result in
            guard case .failure(let error) = result else { return }
            let numbers = references.compactMap(\.number).map(String.init).joined(separator: ", ")
            Log.error("erase these orders again, since this node may still have their details: \(numbers); \(error)")
        }
    }

    /// To callers, a change of leader is like a restart: waits end, subscribers resync, and leases get their full time.
    func roleDidChange() {
        endWaits()
        for feature in features.all { feature.roleDidChange(in: self) }
        commitLoop.epoch = newToken().description
        shop.startEpoch(at: now)
        store.health.forgetFailure()
    }
}
