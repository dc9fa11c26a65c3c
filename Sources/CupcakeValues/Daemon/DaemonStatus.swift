/// How the daemon is doing. The counters start again with it.
public struct DaemonStatus: Equatable, Sendable {
    /// `ok`; `degraded` when orders are taken but something needs attention; `stalled` or `failing` when they are not.
    public package(set) var health = "ok"
    /// Why the health is not `ok`.
    public package(set) var problems: [String] = []
    /// The time since it became ready.
    public package(set) var uptimeSeconds = 0
    /// How many requests it has received.
    public package(set) var requests = 0
    /// How many stored orders have each status.
    public package(set) var orders: [OrderStatus: Int] = [:]
    /// The first hundred orders that came back from the kitchen too often, and wait for a person.
    public package(set) var heldOrders: [Int] = []
    /// How many such orders there are in all.
    public package(set) var heldOrderCount = 0
    /// How many orders are held by a kitchen worker.
    public package(set) var leases = 0
    /// How many requests it has refused with each code.
    public package(set) var refusals: [Refusal.Code: Int] = [:]
    /// How many batches it has written and synced.
    public package(set) var syncs = 0
    /// How many batches it could not store.
    public package(set) var failedSyncs = 0
    /// The time that all syncs took.
    public package(set) var syncMicrosecondsTotal = 0
    /// The median of the latest thousand syncs.
    public package(set) var syncMicrosecondsMedian = 0
    /// The 99th percentile of the latest thousand syncs.
    public package(set) var syncMicrosecondsP99 = 0
    /// How many replies had a caller who had left, or was not reading.
    public package(set) var droppedReplies = 0
    /// How many new or changed orders the order files do not show yet.
    public package(set) var orderFileLag = 0
    /// How many of the journal's older files are still to be checked for damage after a start.
    public package(set) var uncheckedSegments = 0
    /// How many different subscriptions the feed has.
    public package(set) var subscriptions = 0
    /// The free space where the data is kept.
    public package(set) var freeDiskBytes = 0
    /// The event queue's consumers, by name.
    public package(set) var consumers: [Consumer] = []
    /// Nil unless the daemon is a node of a cluster.
    public package(set) var cluster: ClusterStatus?
    /// Where the daemon reads its list of clients.
    package var clientsFile: String?
    /// The public half of the daemon's CURVE key, in Z85.
    package var serverKey: String?

    package init() {}

    /// Whether nothing needs attention.
    public var isHealthy: Bool { health == "ok" }
}
