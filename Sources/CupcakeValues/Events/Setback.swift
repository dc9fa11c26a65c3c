/// Why a consumer puts an event aside, and what is to become of the event.
public struct Setback: Equatable, Sendable {
    package static let longestReason = 200
    package static let longestRetrySeconds = 3600
    package static let longestGiveUpSeconds = 30 * 86400

    /// What went wrong, in up to 200 characters. It is stored for good, so it must have no customer's details.
    public var reason: String
    /// The event does not come again sooner than this, which may be up to an hour.
    public var retrySeconds: Int
    /// How long after its first failure the event is given up. The default is three days, or never if it is in order.
    public var giveUpSeconds: Int?
    /// Whether later events are to wait for this one.
    public var isInOrder: Bool
    /// Whether to give the event up at once, without asking for anybody's attention.
    public var isDropped: Bool

    /// With only a reason, the consumer goes on with later events, and gets this one again for three days.
    public init(
        _ reason: String, retrySeconds: Int = 0, giveUpSeconds: Int? = nil, isInOrder: Bool = false,
        isDropped: Bool = false
    ) {
        self.reason = reason
        self.retrySeconds = retrySeconds
        self.giveUpSeconds = giveUpSeconds
        self.isInOrder = isInOrder
        self.isDropped = isDropped
    }
}
