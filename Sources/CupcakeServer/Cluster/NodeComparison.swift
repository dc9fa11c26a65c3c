/// Compares what the nodes of a cluster check in with, to find settings that do not go together.
struct NodeComparison {
    private static let processKey = "process"
    /// Two nodes with one name overwrite each other's check-ins, so each sees the other only now and then.
    private static let checkInsToRememberNamesake = 25

    private let name: String
    private let processID: String
    private var hasCheckedIn = false
    private var checkInsUntilNamesakeIsForgotten = 0

    init(name: String, processID: String) {
        self.name = name
        self.processID = processID
    }

    /// The digests of this node's settings, with the id of this process.
    func signed(_ digests: [String: String]) -> [String: String] {
        digests.merging([Self.processKey: processID]) { $1 }
    }

    /// Call it after each check-in.
    mutating func problems(between own: [String: String], and nodes: [String: [String: String]]) -> [String] {
        // The first check-in finds the id of this node's previous process, which is no namesake.
        if exchange(&hasCheckedIn, with: true), let last = nodes[name], last[Self.processKey] != processID {
            checkInsUntilNamesakeIsForgotten = Self.checkInsToRememberNamesake
        }
        var problems: [String] = []
        if checkInsUntilNamesakeIsForgotten > 0 {
            checkInsUntilNamesakeIsForgotten -= 1
            problems.append("another node is also called \(name); give each its own cluster.node")
        }
        for (other, theirs) in nodes.sorted(by: { $0.key < $1.key }) where other != name {
            for setting in own.keys.sorted() where setting != Self.processKey && theirs[setting] != own[setting] {
                problems.append("node \(other) has another \(setting); give every node the same")
            }
        }
        return problems
    }
}
