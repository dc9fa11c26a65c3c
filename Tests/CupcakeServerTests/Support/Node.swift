import CupcakeCore
import Journal

@testable import CupcakeServer
@testable import TestSupport

/// One host of a cluster on a model of the database.
final class Node {
    static let leaseSeconds = 3

    let disk: SimulatedDisk
    let connection: LossyConnection
    private(set) var rig: Rig?
    private let identity: ClusterNode
    private let database: ModelDatabase
    private let dice: Dice

    init(_ name: String, on database: ModelDatabase, disk: SimulatedDisk? = nil, dice: Dice? = nil) {
        identity = ClusterNode(shop: "main", name: name, leaseSeconds: Self.leaseSeconds)
        self.database = database
        self.dice = dice ?? Dice(seed: name.utf8.reduce(0) { $0 + Int($1) })
        self.disk = disk ?? SimulatedDisk(dice: self.dice)
        connection = LossyConnection(to: database.connect(as: identity))
    }

    var isLeading: Bool { rig?.engine.isLeading == true }

    @discardableResult
    func start(settings: String = "") throws -> Rig {
        let now = Moment(secondsSince1970: Rig.start + database.seconds, elapsedMilliseconds: database.seconds * 1000)
        let started = try Rig(disk, settings: settings, dice: dice, segmentSize: 2000, now: now) {
            $0.digests = $0.makeDigests()
            $0.checkpointSpacing = 20
        } join: {
            try $0.join(as: identity, appending: connection, redacting: connection)
        }
        rig = started
        return started
    }

    func kill() {
        let usualLoss = exchange(&connection.nextLoss, with: { .request })
        rig.take()?.end(cutOffFrom: disk)
        connection.nextLoss = usualLoss
    }

    /// Brings its clock up to the database's.
    func tick() { rig?.wait(seconds: database.seconds - (rig?.engine.now.elapsedMilliseconds ?? 0) / 1000) }
}

extension ModelDatabase {
    /// Lets some seconds pass, in each of which these nodes finish their work.
    func run(_ nodes: [Node], seconds count: Int) {
        for _ in 0..<count {
            seconds += 1
            for node in nodes {
                quietly(node.tick)
                quietly { node.rig?.settle() }
            }
        }
    }

    func contains(_ text: String) -> Bool { rows.contains { $0.lines.contains(run: Array(text.utf8)) } }
}
