import CupcakeCore
import Testing

@testable import CupcakeServer
@testable import TestSupport

struct FairnessTests {
    private let disk = SimulatedDisk()
    private let rig: Rig
    private let search = #"{"op":"order.list","search":"nobody"}"#
    private let claim = #"{"op":"kitchen.claim","waitSeconds":3600}"#

    init() throws { rig = try Rig(disk) }

    @Test func aFloodOfSearchesTurnsAwayOnlyItsOwnCaller() {
        for _ in 1...2000 { rig.send(search, on: "flooder") }
        #expect(Set(rig.takeReplies().map(\.json.code)) == ["busy"])
        let others = [rig.send(placing(), on: "flooder"), rig.send(placing()), rig.send(search)]
        for _ in 1...8 {
            rig.settle(only: [rig.writer])
            rig.slowReads.work()
            rig.slowReads.report()
        }
        let answered = rig.takeReplies().filter { $0.json.code == "ok" }.map(\.id)
        #expect(others.allSatisfy(answered.contains), "its hundreds of searches must not go first")
    }

    @Test func aSearchOfALargeShopCountsForMore() throws {
        func admitted() -> Int {
            for _ in 1...300 { rig.send(search, on: "searcher") }
            return 300 - rig.takeReplies().count
        }
        let inEmptyShop = admitted()
        rig.settle()
        for _ in 1...1000 { rig.send(placing()) }
        rig.settle()
        _ = rig.takeReplies()
        #expect(admitted() < inEmptyShop * 2 / 3)
    }

    @Test func largeWaitingClaimsLeaveRoomForOrders() throws {
        let padding = String(repeating: " ", count: 60_000)
        for _ in 1...600 { rig.send(claim + padding, on: "departed") }
        #expect(rig.takeReplies().isEmpty)
        #expect(try rig.ask(placing()).code == "ok")
    }

    @Test(arguments: ["one connection", nil]) func departedClaimsDoNotShutOutALiveWorker(connection: String?) throws {
        let departed = Set((1...WaitList.mostWaits).map { _ in rig.send(claim, on: connection) })
        rig.loseReplies(where: departed.contains)
        let live = rig.send(claim)
        _ = try rig.ask(placing())
        #expect(rig.takeReplies().map { [$0.id, $0.json.order?.number] } == [[live, 1]])
    }

    @Test func aCallerWithManyWaitsLosesItsOwnPlaceFirst() {
        rig.send(claim)
        let greedy = (1...WaitList.mostWaits).map { _ in rig.send(claim, on: "greedy") }
        let replies = rig.takeReplies()
        #expect(replies.map(\.id) == [greedy[0]] && replies.map(\.json.code) == ["busy"])
    }

    @Test(arguments: [false, true]) func aRevokedWorkerGetsNoAddressAfterAFailedBatch(wasWaiting: Bool) throws {
        let worker = rig.enrol("oven", as: .staff)
        if wasWaiting { rig.send(claim, as: worker) }
        disk.plan = (disk.calls + 1, .failOnce)
        rig.send(#"{"op":"favorites.add","resort":"snowbird"}"#)
        if !wasWaiting { rig.send(placing()) }
        if !wasWaiting { rig.send(claim, as: worker) }
        rig.revoke("oven")
        try quietly {
            rig.settle()
            let placed = try rig.ask(placing())
            #expect(placed.code == "ok")
        }
        let replies = rig.takeReplies().map(\.json)
        #expect(replies.allSatisfy { $0.order == nil } && rig.engine.responder.unansweredCount == 0)
    }
}
