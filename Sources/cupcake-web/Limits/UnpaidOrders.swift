import CupcakeValues
import Posix
import Synchronization

/// Each client address's orders of the last 24 hours, until they are known to be paid or closed.
final class UnpaidOrders: Sendable {
    private struct Tally {
        /// Oldest first.
        var orders: [(id: String, countsUntil: ContinuousClock.Instant)] = []
        /// Orders that are on their way to the daemon. They count, or orders sent all at once would pass the limit.
        var reservations = 0
    }

    private static let period = Duration.seconds(24 * 3600)

    private let limit: Int
    private let tallies = Mutex(RecentMap<ClientAddress, Tally>(generationSize: 10_000))

    init(limit: Int) { self.limit = limit }

    /// Counts one more order, or returns false if the address has no room. Follow it with `settleReservation`.
    func reserve(for address: ClientAddress, at now: ContinuousClock.Instant) -> Bool {
        update(address) { tally in
            tally.orders.removeAll { $0.countsUntil <= now }
            guard tally.orders.count + tally.reservations < limit else { return false }
            tally.reservations += 1
            return true
        }
    }

    /// Replaces a reservation with the order that was placed, if one was.
    func settleReservation(for address: ClientAddress, orderID: String?, at now: ContinuousClock.Instant) {
        update(address) { tally in
            tally.reservations = max(tally.reservations - 1, 0)
            guard let orderID, !tally.orders.contains(where: { $0.id == orderID }) else { return }
            tally.orders.append((orderID, now + Self.period))
        }
    }

    func orderIDs(of address: ClientAddress) -> [String] { update(address) { $0.orders.map(\.id) } }

    func forget(orderID: String, of address: ClientAddress) {
        update(address) { $0.orders.removeAll { $0.id == orderID } }
    }

    /// How long it is until the address's oldest order stops counting.
    func secondsUntilRoom(for address: ClientAddress, at now: ContinuousClock.Instant) -> Int {
        update(address) { Int(now.duration(to: $0.orders.first?.countsUntil ?? now).components.seconds) + 1 }
    }

    private func update<Result: Sendable>(_ address: ClientAddress, _ change: (inout Tally) -> Result) -> Result {
        tallies.withLock { tallies in
            var tally = tallies[address] ?? Tally()
            defer { tallies[address] = tally }
            return change(&tally)
        }
    }
}
