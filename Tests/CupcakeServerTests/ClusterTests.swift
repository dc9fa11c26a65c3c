import CupcakeCore
import JSON
import Journal
import Testing

@testable import CupcakeServer
@testable import TestSupport

struct ClusterTests {
    private let database = ModelDatabase()

    /// The disk of a shop that has run alone.
    private func diskWithOrders(_ count: Int, name: String = "Test Customer") throws -> SimulatedDisk {
        let disk = SimulatedDisk()
        let rig = try Rig(disk, segmentSize: 2000)
        for number in 1...count { try rig.order(placing(key: "\(number)", name: name)) }
        try rig.engine.store.log.close()
        return disk
    }

    private func started(_ name: String, disk: SimulatedDisk? = nil, settings: String = "") throws -> (
        node: Node, rig: Rig
    ) {
        let node = Node(name, on: database, disk: disk)
        return (node, try node.start(settings: settings))
    }

    @Test func aStandbyAnswersLittleAndTakesOverWithKeysAndLeases() throws {
        let (a, b) = (try started("a"), try started("b"))
        database.run([a.node, b.node], seconds: 1)
        let order = try a.rig.order(placing(key: "k"))
        let lease = try a.rig.ask(#"{"op":"kitchen.claim"}"#)["lease"]?.text ?? ""
        let refused = try b.rig.ask(#"{"op":"menu.get"}"#)
        #expect(refused.code == "busy" && refused.text.contains("node a leads"))
        #expect(try b.rig.ask(#"{"op":"hello"}"#)["cluster"]?.text == #"{"node":"b","leader":"a","isLeader":false}"#)
        database.run([b.node], seconds: Node.leaseSeconds)
        #expect(try b.rig.order(placing(key: "k")).id == order.id)
        #expect(try b.rig.order(#"{"op":"kitchen.finish","order":1,"lease":\#(lease)}"#).status == .ready)
    }

    @Test func aFrozenLeaderConfirmsNothingAndRejoins() throws {
        let (a, b) = (try started("a"), try started("b"))
        database.run([a.node, b.node], seconds: 1)
        a.rig.send(placing(name: "Frozen"))
        a.rig.engine.flush()
        database.run([b.node], seconds: Node.leaseSeconds)
        quietly { a.rig.settle() }
        #expect(a.rig.takeReplies().map(\.json.code) == ["unavailable"])
        try b.rig.order(placing())
        database.run([a.node, b.node], seconds: 2)
        #expect(!a.node.isLeading && a.rig.engine.status.health == "ok" && a.rig.engine.status.orders[.accepted] == 1)
        #expect(!database.contains("Frozen"))
    }

    @Test func aCommitWhoseReplyWasLostIsFoundAndNotDoubled() throws {
        let a = try started("a")
        database.run([a.node], seconds: 1)
        a.node.connection.nextLoss = { .reply }
        #expect(try quietly { try a.rig.ask(placing(key: "k")) }.code == "unavailable")
        a.node.connection.nextLoss = { nil }
        #expect(try a.rig.ask(placing(key: "k")).code == "unavailable")
        database.run([a.node], seconds: 2)
        #expect(try a.rig.ask(placing(key: "k"))["duplicate"]?.bool == true)
    }

    @Test(arguments: [true, false])
    func anOrderThatMayBeStoredIsNotRefusedForGood(isStored: Bool) throws {
        let a = try started("a")
        database.run([a.node], seconds: 1)
        #expect(try a.rig.ask(#"{"op":"menu.soldOut","flavor":"Chocolate","soldOut":true}"#).code == "ok")
        a.node.connection.nextLoss = { isStored ? .reply : .request }
        a.rig.send(#"{"op":"menu.soldOut","flavor":"Chocolate","soldOut":false}"#)
        a.rig.send(placing(key: "k"))
        a.rig.send(#"{"op":"order.get","order":9}"#)
        a.rig.send(#"{"op":"menu.soldOut"}"#)
        quietly { a.rig.settle() }
        #expect(a.rig.takeSortedReplies().map(\.code) == ["unavailable", "unavailable", "not_found", "invalid"])
        a.node.connection.nextLoss = { nil }
        #expect(try a.rig.ask(placing(key: "k")).code == "unavailable")
        database.run([a.node], seconds: 2)
        let retry = try a.rig.ask(placing(key: "k"))
        #expect(isStored ? retry["duplicate"]?.bool == true : retry.code == "invalid")
    }

    @Test func withoutTheDatabaseALeaderFailsAndThenStandsBy() throws {
        let a = try started("a")
        database.run([a.node], seconds: 1)
        a.node.connection.nextLoss = { .request }
        #expect(try quietly { try a.rig.ask(placing()) }.code == "unavailable")
        database.run([a.node], seconds: Node.leaseSeconds)
        let status = a.rig.engine.status
        #expect(status.health == "failing" && status.cluster == ClusterStatus(node: "a", leader: nil, isLeader: false))
        a.node.connection.nextLoss = { nil }
        database.run([a.node], seconds: 1)
        #expect(try a.rig.order(placing()).number == 1 && a.rig.engine.status.isHealthy)
    }

    @Test func aShopWithNoRecordsTakesAJournalEvenFromItsLeader() throws {
        let empty = try started("a")
        database.run([empty.node], seconds: 3)
        let disk = try diskWithOrders(9)
        try disk.overwrite("\"number\":4", with: "\"number\":X", in: Layout.segment(1))
        _ = try Maintenance(disk: disk).repair()
        let full = try started("b", disk: disk)
        database.run([full.node, empty.node], seconds: 3)
        let events = try full.rig.ask(#"{"op":"events.read","after":0}"#).text
        database.run([empty.node], seconds: Node.leaseSeconds)
        #expect(try empty.rig.ask(#"{"op":"order.list"}"#).numbers == [1, 2, 3, 5, 6, 7, 8, 9])
        #expect(try empty.rig.ask(#"{"op":"events.read","after":0}"#).text == events)
    }

    @Test(arguments: [2, 3, 4]) func anotherJournalIsRefusedUntouched(orders: Int) throws {
        let a = try started("a", disk: diskWithOrders(3))
        database.run([a.node], seconds: 1)
        let b = try started("b", disk: diskWithOrders(orders, name: "Another"))
        let (files, rows) = (b.node.disk.files, database.rows.count)
        database.run([b.node], seconds: 2 * Node.leaseSeconds)
        #expect(b.rig.engine.leadership?.reasonToExit?.contains("journal is different") == true)
        #expect(b.node.disk.files == files && database.rows.count == rows && !b.node.isLeading)
    }

    @Test(arguments: [(1, "model", "has lost records"), (0, "new", "is empty"), (1, "other", "is another shop")])
    func aDatabaseThatIsWrongIsNamedAndNothingIsCut(rowsLeft: Int, shopID: String, problem: String) throws {
        let a = try started("a")
        database.run([a.node], seconds: 1)
        for _ in 1...3 { try a.rig.order(placing()) }
        database.rows = Array(database.rows.prefix(rowsLeft))
        database.shopID = shopID
        let journal = a.node.disk.files[Layout.segment(1)]
        #expect(try quietly { try a.rig.ask(placing()) }.code == "unavailable")
        database.run([a.node], seconds: 2 * Node.leaseSeconds)
        #expect(a.rig.engine.status.health == "failing" && a.rig.engine.status.problems.joined().contains(problem))
        #expect(!a.node.isLeading && a.node.disk.files[Layout.segment(1)] == journal)
    }

    @Test func anErasureReachesTheDatabaseAndANodeThatWasAway() throws {
        let (a, b) = (try started("a"), try started("b"))
        database.run([a.node, b.node], seconds: 1)
        try a.rig.order(placing(key: "k", name: "Vanishing"))
        database.run([a.node, b.node], seconds: 1)
        b.node.kill()
        try a.rig.order(updating(to: .cancelled))
        try a.rig.order(#"{"op":"order.erase","order":1}"#)
        #expect(!database.contains("Vanishing") && b.node.disk.paths(containing: "Vanishing") != [])
        try b.node.start()
        database.run([a.node, b.node], seconds: 1)
        #expect(b.node.disk.paths(containing: "Vanishing") == [] && b.node.rig?.engine.status.isHealthy == true)
    }

    @Test func erasingALostOrderClearsItsPaymentOnEveryNode() throws {
        let disk = try diskWithOrders(2)
        let alone = try Rig(disk)
        try alone.order(#"{"op":"order.pay","order":1,"cents":100,"method":"card","reference":"Vanishing"}"#)
        try alone.engine.store.log.close()
        try disk.overwrite("\"day\"", with: "\"DAY\"", in: Layout.segment(1))
        _ = try Maintenance(disk: disk).repair()
        let (a, b) = (try started("a", disk: disk), try started("b"))
        database.run([a.node, b.node], seconds: 3)
        #expect(b.node.disk.paths(containing: "Vanishing") != [])
        let leader = a.node.isLeading ? a : b
        #expect(try leader.rig.ask(#"{"op":"order.erase","order":1}"#).text.contains("now been erased"))
        database.run([a.node, b.node], seconds: 1)
        #expect(!database.contains("Vanishing"))
        #expect(disk.paths(containing: "Vanishing") + b.node.disk.paths(containing: "Vanishing") == [])
    }

    @Test func twoNodesWithOneNameAreNamedAndARestartedNodeIsNot() throws {
        let first = try started("a")
        database.run([first.node], seconds: 2)
        let restarted = try first.node.start()
        database.run([first.node], seconds: 2 * Node.leaseSeconds)
        #expect(restarted.engine.status.problems == [])
        let namesake = Node("a", on: database, dice: Dice(seed: 7))
        try namesake.start()
        database.run([first.node, namesake], seconds: 2)
        for rig in [restarted, try #require(namesake.rig)] {
            #expect(rig.engine.status.problems == ["another node is also called a; give each its own cluster.node"])
        }
    }

    @Test func aStandbyWhoseFileHasAnotherMenuSaysSo() throws {
        let (a, b) = (try started("a"), try started("b", settings: #""menu":{"cakeCents":1}"#))
        database.run([a.node, b.node], seconds: 2)
        #expect(a.rig.engine.status.isHealthy && b.rig.engine.status.problems.joined().contains("menu.cakeCents"))
    }
}
