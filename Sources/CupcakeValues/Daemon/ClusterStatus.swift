/// Where a daemon stands in its cluster.
public struct ClusterStatus: Equatable, Sendable {
    /// This node's name.
    public let node: String
    /// The name of the node that leads, or nil if none is known to.
    public let leader: String?
    /// Whether this node leads. Only the leader takes orders.
    public let isLeader: Bool

    package init(node: String, leader: String?, isLeader: Bool) {
        self.node = node
        self.leader = leader
        self.isLeader = isLeader
    }
}
