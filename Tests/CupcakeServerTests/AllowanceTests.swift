import CupcakeCore
import CupcakeProtocol
import Journal
import Testing

@testable import CupcakeServer
@testable import TestSupport

/// What one caller can make the daemon hold and do, measured in bytes and in calls to the disk.
struct AllowanceTests {
    private static let largeOrder = placing(
        items: Array(repeating: #"{"flavor":"Vanilla","quantity":1}"#, count: 50).joined(separator: ","),
        #","handover":"pickup""#)
    private static let settings = """
        "menu":{"maxQuantity":1000},"shop":{"handovers":["pickup","delivery"],
          "slots":[{"handover":"delivery","from":"00:00","until":"23:55","minutes":5,"maxOrders":9}]}
        """

    private let disk = SimulatedDisk()
    private let rig: Rig

    init() throws { rig = try Rig(disk, settings: Self.settings) }

    /// The disk calls that one `order.get` makes.
    private func costOfReading(with rig: Rig) throws -> Int {
        rig.settle()
        let before = disk.calls
        try rig.order(#"{"op":"order.get","order":1}"#)
        return disk.calls - before
    }

    private func note(_ order: Order) -> String {
        amending(order, #""note":"note \#(order.revision)""#, options: #","key":"k\#(order.revision)""#)
    }

    @Test func readingAnOrderCostsNoMoreAfterAHundredAmendments() throws {
        var order = try rig.order(placing(key: "first"))
        let (firstAmendment, cost) = (note(order), try costOfReading(with: rig))
        for _ in 1...100 { order = try rig.order(note(order)) }

        let restarted = try Rig(disk, settings: Self.settings)
        #expect(try costOfReading(with: restarted) == cost)
        for retry in [placing(key: "first"), firstAmendment] {
            let reply = try restarted.ask(retry)
            #expect(reply["duplicate"]?.bool == true && reply.order == order)
        }
        #expect(try restarted.ask(firstAmendment.replacing("note 1", with: "other")).code == "conflict")
    }

    @Test func aThousandPaymentsOnOneOrderShareTheirReadsAndSyncs() throws {
        try rig.order(placing())
        let (cost, before) = (try costOfReading(with: rig), disk.calls)
        for index in 1...1000 { rig.send(paying(1, options: #","key":"k\#(index)""#), on: "till") }
        rig.settle()
        let replies = rig.takeSortedReplies()
        #expect(replies.prefix(100).map(\.order?.paidCents) == Array(1...100))
        #expect(replies.count == 1000 && replies.dropFirst(100).allSatisfy { $0.faults == ["order:limit_reached"] })
        #expect(disk.calls - before < 100)
        #expect(try costOfReading(with: rig) <= cost)
    }

    @Test func aPaymentThatWasUndoneIsNotBuiltOn() throws {
        try rig.order(placing())
        rig.send(paying(100))
        rig.settle(only: [rig.lookups])
        disk.plan = (disk.calls + 1, .failOnce)
        quietly { rig.run(seconds: 2) }
        #expect(rig.takeReplies().map(\.json.code) == ["unavailable"])
        try rig.order(paying(7))
        #expect(try rig.order(paying(5)).payments.map(\.cents) == [7, 5])
    }

    @Test func aFloodOfLookupsHoldsUpStaffForOneJob() throws {
        let id = try rig.order(placing()).id
        for index in 1...3000 { rig.send(#"{"op":"order.get","order":"\#(id)"}"#, as: .anonymous, on: "\(index % 95)") }
        rig.engine.flush()
        let payment = rig.send(paying(100))
        for _ in 1...2 {
            rig.engine.flush()
            rig.lookups.work()
            rig.lookups.report()
        }
        rig.settle(only: [rig.writer])
        let replies = rig.takeReplies()
        #expect(replies.first { $0.id == payment }?.json.code == "ok")
        #expect(replies.count == 2 * OrderLookups.mostInJob)
    }

    @Test(arguments: [1, 20]) func unreadRepliesCountUntilTheyAreRead(connections: Int) throws {
        let read = #"{"op":"order.get","order":"\#(try rig.order(Self.largeOrder).id)"}"#
        rig.leaveRepliesUnread()
        for index in 1...5000 { rig.send(read, as: .anonymous, on: "\(index % connections)") }
        rig.settle()
        #expect(Set(rig.takeReplies().map(\.json.code)) == ["ok", "busy"])
        #expect(rig.unreadBytes < Allowances.size(for: .customers) + (5 << 20))
        #expect(try rig.ask(read, as: .anonymous).code == "ok", "a customer who holds nothing is still served")
        #expect(try rig.ask(read.replacing("{", with: #"{"onBehalfOf":"visitor","#)).code == "ok")

        rig.readReplies()
        let again = rig.send(read, as: .anonymous, on: "0")
        rig.settle()
        #expect(rig.takeReplies().first { $0.id == again }?.json.code == "ok")
    }

    @Test func aStalledDiskGathersBoundedBatchesAndLeavesRoomForOthers() throws {
        rig.send(placing())
        rig.engine.flush()
        for _ in 1...600 { rig.send(Self.largeOrder, as: .anonymous, on: "flooder") }
        let turnedAway = rig.takeReplies()
        #expect(!turnedAway.isEmpty && turnedAway.allSatisfy { $0.json.code == "busy" })
        rig.send(placing(), as: .anonymous)

        var sizes: [Int] = []
        while !rig.writer.isIdle {
            let before = disk.journalByteCount
            rig.writer.work()
            rig.writer.report()
            rig.engine.flush()
            sizes.append(disk.journalByteCount - before)
        }
        let limit = Batch.mostBytes + (64 << 10)
        #expect(sizes.reduce(0, +) > limit && sizes.allSatisfy { $0 < limit })
        #expect(rig.takeReplies().count(where: { $0.json.code == "ok" }) == 602 - turnedAway.count)
    }

    @Test func aFailedBatchTakesTheFullOnesBehindItAlong() throws {
        rig.send(placing())
        rig.engine.flush()
        for _ in 1...500 { rig.send(Self.largeOrder) }
        disk.plan = (disk.calls + 1, .failOnce)
        quietly { rig.run(seconds: 2) }
        #expect(rig.takeReplies().map(\.json.code) == Array(repeating: "unavailable", count: 501))
        #expect(try rig.order(placing()).number == 1)
    }

    @Test func aTurnServesOnlyItsBudgetOfLargeReadsAndStaffGoFirst() throws {
        try rig.order(placing())
        let slots = #"{"op":"slots.list","handover":"delivery","until":"2030-01-22"}"#
        for _ in 1...95 { rig.send(slots, as: .anonymous) }
        let staff = [rig.send(paying(100)), rig.send(#"{"op":"menu.get"}"#)]
        for _ in 1...4 {
            rig.engine.flush()
            for worker in rig.workers {
                worker.work()
                worker.report()
            }
        }
        let replies = rig.takeReplies()
        #expect(replies.allSatisfy { $0.json.code == "ok" } && staff.allSatisfy(replies.map(\.id).contains))
        #expect(replies.count <= staff.count + 4 && rig.engine.readPacer.hasReads)
    }

    @Test func aCustomerChangesAnOrdersEmailOnlyAFewTimes() throws {
        var order = try rig.order(placing())
        func change(_ index: Int) -> String { amending(order, #""email":"address\#(index)@mail.example""#) }
        for index in 1...AmendOrder.mostEmailChanges { order = try rig.order(change(index), as: .anonymous) }
        let restarted = try Rig(disk, settings: Self.settings)
        #expect(try restarted.ask(change(9), as: .anonymous).faults == ["email:limit_reached"])
        order = try restarted.order(note(order), as: .anonymous)
        order = try restarted.order(change(9))
        #expect(try restarted.order(amending(order, #""email":"""#), as: .anonymous).email == nil)
    }
}

extension SimulatedDisk {
    fileprivate var journalByteCount: Int {
        files.filter { $0.key.hasPrefix(Layout.journal) }.values.reduce(0) { $0 + $1.count }
    }
}
