import CupcakeCore
import Journal

/// Reads single orders on the lookup thread, a few at a time and in rotation among the requesters.
///
/// It also remembers the orders that were lately amended or paid. So each of many payments on one order builds on the
/// one before, without waiting for a sync and reading them all again.
final class OrderLookups: Feature {
    typealias Outcome = Result<StoredOrder, JournalError>

    /// Bounds a job's time on the lookup thread, and then that of its replies on the socket thread.
    static let mostInJob = 64
    private static let mostRemembered = 256

    private let store: Store
    private let worker: any Worker
    private var waiting = Rotation<(number: Int, report: (Outcome) -> Void)>()
    private var isWorking = false
    /// By number. These may hold changes that are not synced yet.
    private var remembered: [Int: StoredOrder] = [:]

    init(store: Store, worker: any Worker) {
        self.store = store
        self.worker = worker
    }

    /// Reports the order with every amendment and payment that is synced by now, and with none that is not.
    func read(_ number: Int, for requester: Requester, then report: @escaping (Outcome) -> Void) {
        waiting.append((number, report), for: requester)
    }

    /// The order as the shop has it now, given one that was read earlier. Nil if it must be read again.
    func current(_ read: StoredOrder, in shop: Shop) throws(Refusal) -> StoredOrder? {
        let entry = try shop.orders.entry(of: read.number)
        func isCurrent(_ order: StoredOrder) -> Bool {
            UInt8(truncatingIfNeeded: order.changeCount) == entry.changeCount
        }
        var order = isCurrent(read) ? read : remembered[read.number].flatMap { isCurrent($0) ? $0 : nil }
        order?.progress = shop.orders.progress(of: entry)
        return order
    }

    func remember(_ order: StoredOrder) {
        guard order.changeCount > remembered[order.number]?.changeCount ?? 0 else { return }
        if remembered.count >= Self.mostRemembered, remembered[order.number] == nil { remembered = [:] }
        remembered[order.number] = order
    }

    func forget(_ number: Int) { remembered[number] = nil }

    func didRollBack(in engine: Engine) { remembered = [:] }

    func roleDidChange(in engine: Engine) { remembered = [:] }

    func startWork(in engine: Engine) {
        guard !isWorking, !waiting.isEmpty else { return }
        isWorking = true
        let lookups = (0..<Self.mostInJob).compactMap { _ in waiting.next() }
        let wanted = Set(lookups.map(\.number)).sorted().map { number in
            (location: store.index.orders.location(of: number), remembered: remembered[number])
        }
        worker.run { [log = store.log] in
            let reader = log.makeReader()
            var outcomes: [Int: Outcome] = [:]
            for (location, remembered) in wanted {
                outcomes[location.number] = Result { () throws(JournalError) in
                    if let remembered, remembered.changeCount == location.changes.count { return remembered }
                    return try location.read(with: reader)
                }
            }
            return outcomes
        } then: { [self] outcomes in
            isWorking = false
            for (number, report) in lookups {
                let outcome = outcomes[number] ?? .failure(.misplaced(order: number))
                if case .success(let order) = outcome { remember(order) }
                report(outcome)
            }
        }
    }
}
