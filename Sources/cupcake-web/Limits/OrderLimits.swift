import CupcakeClient
import CupcakeProtocol
import Posix
import Sodium
import Synchronization

/// Limits the new orders of each client address, so that one visitor can neither flood the shop nor book all its places.
final class OrderLimits: Sendable {
    typealias Placing = () async throws(ErrorResponse) -> Answer<OrderReply>

    private let rate: RateLimit
    private let unpaid: UnpaidOrders?
    /// The keys that have lately placed an order. A request with one of them is a retry, which no limit may refuse.
    ///
    /// They are kept as hashes, because Swift takes some strings for equal that are different keys to the daemon.
    private let usedKeys = Mutex(RecentMap<String, Bool>(generationSize: 10_000))
    /// A shop without limited places is not asked again before this, so that a stream of orders costs no extra requests.
    private let unlimitedUntil = Mutex(ContinuousClock.now)

    /// With 0 for `unpaid`, an address may have any number of unpaid orders.
    init(perMinute: Int, unpaid: Int) {
        rate = RateLimit("orders", perMinute: perMinute)
        self.unpaid = unpaid > 0 ? UnpaidOrders(limit: unpaid) : nil
    }

    /// Runs `place`, unless that could take the address beyond a limit. Refusals and retries do not count.
    func admit(from address: ClientAddress, key: String?, daemon: DaemonAccess, _ place: Placing)
        async throws(ErrorResponse) -> Answer<OrderReply>
    {
        let keyHash = key.map { Sodium.digest($0) }
        if let keyHash, usedKeys.withLock({ $0[keyHash] != nil }) { return try await place() }
        try rate.takeToken(for: address)
        var answer: Answer<OrderReply>?
        defer { if answer?.reply.isDuplicate != false { rate.returnToken(for: address) } }

        let isReserved = try await reserveUnpaidOrder(for: address, daemon: daemon)
        defer { if isReserved { unpaid?.settleReservation(for: address, orderID: answer?.reply.order.id, at: .now) } }

        let placed = try await place()
        answer = placed
        if let keyHash { usedKeys.withLock { $0[keyHash] = true } }
        return placed
    }

    /// Returns false if the order need not be counted. The daemon is asked only when the address seems to be at its limit.
    private func reserveUnpaidOrder(for address: ClientAddress, daemon: DaemonAccess) async throws(ErrorResponse)
        -> Bool
    {
        guard let unpaid else { return false }
        if unpaid.reserve(for: address, at: .now) { return true }
        guard unlimitedUntil.withLock({ $0 <= .now }) else { return false }
        guard try await daemon.send(.shop).hasLimitedPlaces else {
            unlimitedUntil.withLock { $0 = .now + .milliseconds(100) }
            return false
        }
        for id in unpaid.orderIDs(of: address) where try await !isOpenAndUnpaid(id, daemon: daemon) {
            unpaid.forget(orderID: id, of: address)
        }
        if unpaid.reserve(for: address, at: .now) { return true }
        throw .limitReached(
            "too many unpaid orders have come from your network today; please ask the shop to take this one",
            retryAfter: unpaid.secondsUntilRoom(for: address, at: .now))
    }

    private func isOpenAndUnpaid(_ id: String, daemon: DaemonAccess) async throws(ErrorResponse) -> Bool {
        do {
            let order = try await daemon.send(.order(id))
            // An order that costs nothing takes a place too.
            return order.status.isOpen && (order.balanceCents > 0 || order.paidCents == 0)
        } catch {
            // An order can vanish when the daemon is restored from a backup.
            guard error.refusal.code == .notFound else { throw error }
            return false
        }
    }
}
