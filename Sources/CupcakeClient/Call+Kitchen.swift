import CupcakeProtocol
import CupcakeValues

/// An order that one worker has taken.
public struct Job: Equatable, Sendable {
    /// What to bake.
    public let order: Order
    /// What the worker passes to extend, release or finish.
    public let lease: String
    /// How long the lease lasts unless it is extended.
    public let leaseSeconds: Int
}

extension Call where Value == Job? {
    /// Takes the next order that is due, waiting up to `waitSeconds` for one. Nil if there is none. For staff.
    public static func claim(leaseSeconds: Int? = nil, waitSeconds: Int = 0, key: String = randomKey()) -> Call {
        var call = Call(ClaimOrder(leaseSeconds: leaseSeconds, waitSeconds: waitSeconds, key: key)) { reply in
            guard case .claimed(let order, let lease, let seconds) = reply else { return nil }
            return Job(order: order, lease: lease, leaseSeconds: seconds)
        }
        call.extraMilliseconds = min(max(waitSeconds, 0), 86400) * 1000
        return call
    }
}

extension Call where Value == Order {
    /// Gives the lease its full time again.
    public static func extend(_ order: String, lease: String) -> Call {
        Call(ExtendLease(OrderReference(order), lease: lease), value: \.order)
    }

    /// Puts the order back in the queue.
    public static func release(_ order: String, lease: String) -> Call {
        Call(ReleaseLease(OrderReference(order), lease: lease), value: \.order)
    }

    /// Makes the order ready.
    public static func finish(_ order: String, lease: String) -> Call {
        Call(FinishLease(OrderReference(order), lease: lease), value: \.order)
    }
}
