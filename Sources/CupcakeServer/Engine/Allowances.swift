import CupcakeCore
import Synchronization

/// Bounds the memory that requests hold, from their arrival until the caller has taken their replies.
///
/// Each group of requesters has one allowance for changes and one for everything else, so none can crowd out another.
final class Allowances {
    private struct Lane: Hashable {
        let requester: Requester
        let isForChanges: Bool
    }

    static let busy = Refusal(
        .busy, "too many requests are waiting, or too many replies are unread; retry with the same key")

    private let forChanges = Requester.Group.allCases.map { _ in ByteCount() }
    private let forReads = Requester.Group.allCases.map { _ in ByteCount() }
    private var byLane: [Lane: ByteCount] = [:]

    static func size(for group: Requester.Group) -> Int { group == .staff ? 32 << 20 : 16 << 20 }

    /// Gives the request its charge, or returns false if there is no room for it.
    func admit(_ request: PendingRequest, isChange: Bool = false) -> Bool {
        guard request.charge == nil else { return true }
        let group = request.requester.group
        let lane = Lane(requester: request.requester, isForChanges: isChange)
        let connection = byLane[lane] ?? ByteCount()
        byLane[lane] = connection
        let charge = Charge(
            to: connection, in: (lane.isForChanges ? forChanges : forReads)[group.rawValue], of: Self.size(for: group))
        guard charge.hasRoom else { return false }
        charge.bytes = request.ownBytes
        request.charge = charge
        return true
    }

    func forgetIdleConnections() { byLane = byLane.filter { $0.value.bytes > 0 } }
}

/// The bytes that one request counts for. They are given back when the charge is released, on whichever thread.
final class Charge {
    /// A connection that holds less than this is always admitted, so that a flood shuts nobody else out.
    private static let assuredBytes = 16 << 10
    /// How far the requests that were admitted may grow past their connection's share.
    private static let overdraftBytes = 4 << 20

    private let connection: ByteCount
    private let allowance: ByteCount
    private let allowanceSize: Int

    var bytes = 0 {
        didSet { count(bytes - oldValue) }
    }

    fileprivate init(to connection: ByteCount, in allowance: ByteCount, of size: Int) {
        self.connection = connection
        self.allowance = allowance
        allowanceSize = size
    }

    deinit { count(-bytes) }

    /// A connection may hold as much as is still free. So one alone gets half of the allowance, and two a third each.
    fileprivate var hasRoom: Bool { connection.bytes < max(freeBytes, Self.assuredBytes) }

    /// Whether the connection's requests have turned out to cost so much that this one should go no further.
    var isOverdrawn: Bool { connection.bytes > max(freeBytes + Self.overdraftBytes, 4 * Self.assuredBytes) }

    private var freeBytes: Int { allowanceSize - allowance.bytes }

    private func count(_ more: Int) {
        connection.add(more)
        allowance.add(more)
    }
}

private final class ByteCount: Sendable {
    private let total = Atomic(0)

    var bytes: Int { total.load(ordering: .relaxed) }

    func add(_ more: Int) { total.add(more, ordering: .relaxed) }
}
