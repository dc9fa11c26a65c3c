import CupcakeCore
import Journal
import Posix

@testable import CupcakeServer
@testable import TestSupport

/// Three nodes on a model of the database. They are killed, frozen and cut off, and lose requests and replies.
final class ClusterSimulation {
    let database = ModelDatabase()
    private(set) var takeovers = 0
    private let dice: Dice
    let callers: Callers
    private let nodes: [Node]
    private let files = ["address", "paymentNote", "terms"].map(SettingsFile.init)
    /// By node, the second until which it is frozen, and until which it cannot reach the database.
    private var frozenUntil = [0, 0, 0]
    private var cutOffUntil = [0, 0, 0]
    private var lastLeader: Int?

    init(seed: Int) {
        let dice = Dice(seed: seed)
        self.dice = dice
        callers = Callers(dice: dice, seed: seed)
        nodes = ["a", "b", "c"].map { [database] in Node($0, on: database, dice: dice) }
        for (index, node) in nodes.enumerated() {
            node.connection.nextLoss = { [unowned self] in
                guard !callers.isCalm else { return nil }
                return cutOffUntil[index] > database.seconds
                    ? .request : dice.one(in: 25) ? dice.pick([.request, .reply, .reply]) : nil
            }
        }
    }

    func run(steps: Int) throws {
        try quietly {
            for _ in 0..<steps { try step() }
            try finish()
        }
    }

    private var awake: [Int] { nodes.indices.filter { frozenUntil[$0] <= database.seconds } }

    private func step() throws {
        if dice.one(in: 50) { try passSecond() }
        let leaders = awake.filter { nodes[$0].isLeading }
        let index = leaders.isEmpty || dice.one(in: 4) ? dice.below(nodes.count) : dice.pick(leaders)
        guard awake.contains(index) else { return }
        let node = nodes[index]
        guard let rig = node.rig else { return try start(node) }
        switch dice.below(300) {
        case 0..<200: rig.stepOneThread(by: dice)
        case 200..<297: callers.letOneAct(on: rig)
        case 297: try editFile(of: node, on: rig)
        default: strike(index)
        }
        if node.disk.hasStoppedProcess { return kill(node) }
        try callers.deliver(from: rig)
        if node.isLeading, exchange(&lastLeader, with: index) != index { takeovers += 1 }
    }

    private func passSecond() throws {
        database.seconds += 1
        callers.pass(seconds: 1)
        for node in awake.map({ nodes[$0] }) {
            node.tick()
            if let rig = node.rig, node.isLeading { try callers.sendHeartbeats(from: rig) }
        }
        try demand(awake.count { nodes[$0].isLeading } <= 1 || !database.isFenced, "two nodes lead at once")
    }

    private func file(of node: Node) -> SettingsFile { files[nodes.firstIndex { $0 === node } ?? 0] }

    /// A leader's edit is in force at once, and a standby's changes nothing.
    private func editFile(of node: Node, on rig: Rig) throws {
        guard file(of: node).edit(beside: rig) else { return }
        rig.engine.tick()
        let before = rig.engine.features.settings.document
        // An edit that a crash or a takeover has cut short can leave the file at odds with the journal.
        do { try file(of: node).reload(rig) } catch is Refusal { return }
        let isChanged = rig.engine.features.settings.document != before
        try demand(isChanged == node.isLeading, "the file's edit was \(isChanged ? "applied" : "left out")")
        if isChanged { callers.model.counts[.fileEdits, default: 0] += 1 }
    }

    private func strike(_ index: Int) {
        let node = nodes[index]
        switch dice.below(4) {
        case 0: node.disk.plan = (node.disk.calls + 1 + dice.below(10), dice.pick([.kill, .powerCut, .failOnce]))
        case 1: cutOffUntil[index] = database.seconds + dice.below(2 * Node.leaseSeconds)
        default:
            frozenUntil[index] = database.seconds + dice.below(3 * Node.leaseSeconds)
            callers.disconnect(from: node.rig)
        }
    }

    private func start(_ node: Node) throws {
        do { callers.connect(to: try node.start(settings: file(of: node).members)) } catch JournalError.system {
            kill(node)
        } catch is SystemError { kill(node) }
    }

    private func kill(_ node: Node) {
        if node.disk.struck == .powerCut { node.disk.cutPower() }
        node.disk.heal()
        callers.disconnect(from: node.rig)
        node.kill()
    }

    /// Once the faults stop, one node leads, and each in its turn can stand by all that was ever said.
    private func finish() throws {
        callers.isCalm = true
        for node in nodes {
            node.disk.plan = nil
            if node.disk.hasStoppedProcess { kill(node) }
            if node.rig == nil { try start(node) }
        }
        database.run(nodes, seconds: 2 * Node.leaseSeconds)
        for rig in nodes.compactMap(\.rig) { try callers.deliver(from: rig) }
        guard let leader = nodes.first(where: \.isLeading)?.rig else { throw Violation(description: "no node leads") }
        try callers.finish(on: leader) { database.run(nodes, seconds: 30) }
        database.run(nodes, seconds: 6)
        for name in callers.model.forgotten { try demand(!database.contains(name), "\(name) is in the database") }
        var lists: Set<String> = []
        for _ in nodes {
            guard let node = nodes.first(where: \.isLeading), let rig = node.rig else {
                throw Violation(description: "no node took over")
            }
            try demand(
                rig.engine.status.problems.allSatisfy {
                    $0.contains("held") || $0.contains("stuck") || $0.contains("file differs")
                },
                "\(rig.engine.status.problems)")
            try callers.model.audit(rig, disk: node.disk)
            let orders = try rig.ask(#"{"op":"order.list","limit":1000}"#)["orders"]?.text ?? ""
            let others = try ["settings.get", "staff.list", "devices.list"].map {
                try rig.ask(#"{"op":"\#($0)"}"#).text
            }
            lists.insert(orders + others.joined())
            try rig.engine.leadership?.resign()
            node.kill()
            _ = try Maintenance(disk: node.disk).verify()
            database.run(nodes, seconds: 1)
        }
        try demand(lists.count == 1, "the nodes have different orders, settings, staff or devices")
    }
}
