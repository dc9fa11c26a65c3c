import CupcakeProtocol
import CupcakeValues

/// What the daemon says of itself and of the caller.
public struct Greeting: Equatable, Sendable {
    /// The version of the protocol, which is 1.
    public let protocolVersion: Int
    /// The daemon's version, such as `2.0.0`.
    public let version: String
    /// Whether the caller is staff rather than a customer.
    public let isStaff: Bool
    /// Whose favorites the caller gets when it names nobody.
    public let user: String
    /// The day in the shop's time zone.
    public let today: Day
    /// Nil unless the daemon is a node of a cluster.
    public let cluster: ClusterStatus?
    /// The feed's endpoint on the caller's transport, as the daemon bound it.
    let feed: String?
    /// Where a customer with a key hears of their own list.
    let privateTopic: PrivateTopic?
}

/// The outcome of a reload that succeeded.
public struct Reloaded: Equatable, Sendable {
    /// Settings that have changed but take a restart.
    public let needsRestart: [String]
    /// The numbers of the open orders that the new rules would not have taken.
    public let affected: [Int]
    /// Whether the shop has more open orders than were checked against the new rules.
    public let affectedIsPartial: Bool
}

extension Call where Value == Greeting {
    /// Asks who the daemon is, and who it takes the caller to be.
    public static var hello: Call {
        Call(Hello()) {
            Greeting(
                protocolVersion: $0.protocolVersion, version: $0.version, isStaff: $0.role != .customer, user: $0.user,
                today: $0.today, cluster: $0.cluster, feed: $0.feed, privateTopic: $0.privateTopic)
        }
    }
}

extension Call where Value == DaemonStatus {
    /// Asks for the daemon's health and counters. For staff.
    public static var status: Call { Call(GetStatus()) { $0 } }
}

extension Call where Value == Reloaded {
    /// Has the daemon read its settings again. For staff.
    public static var reload: Call {
        Call(Reload()) {
            Reloaded(
                needsRestart: $0.needsRestart, affected: $0.affected.numbers, affectedIsPartial: $0.affected.isPartial)
        }
    }
}
