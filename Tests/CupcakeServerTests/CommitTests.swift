import CupcakeCore
import Posix
import Testing

@testable import CupcakeServer
@testable import TestSupport

struct CommitTests {
    private let disk = SimulatedDisk()

    @Test func nothingShowsAChangeBeforeItIsSynced() throws {
        let rig = try Rig(disk)
        rig.send(placing(key: "k"))
        rig.engine.flush()
        for request in [placing(key: "k"), #"{"op":"order.get","order":1}"#, #"{"op":"report.get"}"#] {
            rig.send(request)
        }
        rig.engine.flush()
        rig.wait(seconds: 2)
        #expect(rig.takeReplies().isEmpty && rig.takeBroadcasts().isEmpty)
        #expect(rig.engine.commitLoop.syncedPositions()(.orders).version == 0)
        let status = rig.engine.status
        #expect(status.health == "stalled" && status.orders[.accepted] == 0)
        rig.settle()
        #expect(rig.takeSortedReplies().map(\.code) == ["ok", "ok", "ok", "ok"])
    }

    @Test func aFailedBatchRefusesItsChangesAndAnswersItsReads() throws {
        let rig = try Rig(disk)
        _ = try rig.ask(placing(key: "first"))
        _ = rig.takeBroadcasts()
        disk.plan = (disk.calls + 2, .failOnce)
        rig.send(placing(key: "k"))
        rig.engine.flush()
        for request in [placing(key: "k"), #"{"op":"order.get","order":2}"#, placing(key: "first")] {
            rig.send(request)
        }
        Log.$isMuted.withValue(true) {
            rig.settle()
            #expect(rig.takeSortedReplies().map(\.code) == ["unavailable", "unavailable", "not_found", "ok"])
            #expect(rig.takeBroadcasts().isEmpty)
            #expect(rig.engine.status.health == "failing")
            rig.wait(seconds: 1)
            rig.settle()
        }
        #expect(rig.engine.status.health == "ok")
        #expect(try rig.ask(placing(key: "k")).order?.number == 2)
    }

    @Test(arguments: [(SimulatedDisk.Fault.failOnce, "invalid"), (.failForGood, "unavailable")])
    func anOrderOfAFailedBatchIsRefusedForGoodOnlyOnceTheBatchIsCutOff(fault: SimulatedDisk.Fault, code: String) throws
    {
        let rig = try Rig(disk)
        _ = try rig.ask(#"{"op":"menu.soldOut","flavor":"Chocolate","soldOut":true}"#)
        disk.plan = (disk.calls + 2, fault)
        rig.send(#"{"op":"menu.soldOut","flavor":"Chocolate","soldOut":false}"#)
        rig.send(placing(key: "k"))
        quietly { rig.settle() }
        #expect(rig.takeSortedReplies().map(\.code) == ["unavailable", code])
    }

    @Test func aRushIsStoredAndAnsweredInOrder() throws {
        let rig = try Rig(disk)
        // The first order keeps the writer busy.
        var notes: [String] = []
        for count in [1, 40, 40, 5] {
            for _ in 0..<count {
                notes.append("note \(notes.count + 1)")
                rig.send(placing(key: "k\(notes.count)", #","note":"note \#(notes.count)""#))
            }
            rig.send(#"{"op":"menu.get"}"#)
            rig.engine.flush()
        }
        rig.settle(only: [rig.writer])
        #expect(rig.takeSortedReplies().compactMap(\.order?.note) == notes)

        let restarted = try Rig(disk)
        let stored = try (1...notes.count).map { try restarted.ask(#"{"op":"order.get","order":\#($0)}"#).order?.note }
        #expect(stored == notes)
    }

    @Test func ordersThatGatheredBehindAFailedBatchAreDroppedWithIt() throws {
        let rig = try Rig(disk)
        disk.plan = (disk.calls + 1, .failOnce)
        for count in [1, 40] {
            for _ in 0..<count { rig.send(placing()) }
            rig.engine.flush()
        }
        quietly { rig.run(seconds: 2) }
        #expect(rig.takeSortedReplies().map(\.code) == Array(repeating: "unavailable", count: 41))
        #expect(try rig.ask(placing()).order?.number == 1)
        #expect(try Rig(disk).engine.shop.orders.lastNumber == 1)
    }

    @Test func readsGoOnAmidChangesThatAllFail() throws {
        let rig = try Rig(disk)
        _ = try rig.ask(placing())
        disk.plan = (disk.calls + 1, .failForGood)
        let read = rig.send(#"{"op":"menu.get"}"#)
        for _ in 1...3 {
            rig.send(placing())
            rig.engine.flush()
            rig.writer.work()
            Log.$isMuted.withValue(true, operation: rig.writer.report)
        }
        #expect(rig.takeReplies().first { $0.id == read }?.json.code == "ok")
    }
}
