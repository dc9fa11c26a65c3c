/// How the daemon is doing. The counters start again with it.
public struct DaemonStatus: Equatable, Sendable {
    /// `ok`; `degraded` when orders are taken but something needs attention; `stalled` or `failing` when they are not.
    public package(set) var health = "ok"
    /// Why the health is not `ok`.
    public package(set) var problems: [String] = []
    public package(set) var uptimeSeconds = 0
    public package(set) var requests = 0
    public package(set) var orders: [OrderStatus: Int] = [:]
    /// The first hundred orders that came back from the kitchen too often, and wait for a person.
    public package(set) var heldOrders: [Int] = []
    public package(set) var heldOrderCount = 0
    public package(set) var leases = 0
    public package(set) var refusals: [Refusal.Code: Int] = [:]
    public package(set) var syncs = 0
    public package(set) var failedSyncs = 0
    public package(set) var syncMicrosecondsTotal = 0
    /// Of the latest thousand syncs.
    public package(set) var syncMicrosecondsMedian = 0
    public package(set) var syncMicrosecondsP99 = 0
    public package(set) var droppedReplies = 0
    /// Orders whose files have yet to be written.
    public package(set) var orderFileLag = 0
    public package(set) var subscriptions = 0
    public package(set) var freeDiskBytes = 0
    /// Where the daemon reads its list of clients.
    package var clientsFile: String?
    /// The public half of the daemon's CURVE key, in Z85.
    package var serverKey: String?

    package init() {}

    public var isHealthy: Bool { health == "ok" }
}
