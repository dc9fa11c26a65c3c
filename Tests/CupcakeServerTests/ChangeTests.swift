import CupcakeCore
import JSON
import Journal
import Testing

@testable import CupcakeServer
@testable import TestSupport

/// Amendments, payments, undoing and history, on an order of six Vanilla for 18.00 at 10:00 today.
struct ChangeTests {
    private let disk = SimulatedDisk()
    private let rig: Rig
    private let order: Order
    private let request = placing(items: Bakery.sixVanilla, #","slot":"10:00","note":"first""#, options: #","key":"k""#)
    private let moreCakes = #""items":[{"flavor":"Vanilla","quantity":8},{"flavor":"Oat","quantity":2}]"#

    init() throws {
        rig = try Bakery.rig(disk)
        order = try rig.order(request)
    }

    @Test func anAmendmentKeepsNumberAndIDAndIsMadeOnce() throws {
        let amend = amending(order, moreCakes + #","note":"""#, options: #","key":"a""#)
        let amended = try rig.order(amend)
        #expect(amended.id == order.id && amended.revision == 2 && amended.totalCents == 3000 && amended.note == nil)
        for rig in [rig, try Bakery.rig(disk)] {
            let retry = try rig.ask(amend)
            #expect(retry["duplicate"]?.bool == true && retry.order == amended)
            #expect(try rig.ask(amend.replacing("\"a\"", with: "\"b\"")).code == "conflict")
            #expect(try rig.ask(amend.replacing(":8", with: ":9")).code == "conflict")
            #expect(try rig.order(request) == amended)
        }
        #expect(rig.takeBroadcasts().last?.change == .order(amended.summary, isNew: false))
    }

    @Test func ofAmendmentsToOneRevisionOnlyOneIsMade() {
        for note in 1...5 { rig.send(amending(order, #""note":"\#(note)""#)) }
        rig.settle()
        #expect(rig.takeSortedReplies().map(\.code) == ["ok", "conflict", "conflict", "conflict", "conflict"])
    }

    @Test(arguments: [Peer.tester, .anonymous]) func whatTheOrderHadKeepsItsPrice(peer: Peer) throws {
        try rig.reloadBakery(replacing: #""cakeCents":300"#, with: #""cakeCents":400"#)
        #expect(try rig.order(amending(order, moreCakes), as: peer).items.map(\.unitCents) == [300, 400])
    }

    @Test func onlyWhatChangedIsChecked() throws {
        rig.wait(seconds: 6 * 3600)
        _ = try rig.ask(#"{"op":"menu.soldOut","flavor":"Vanilla","soldOut":true}"#)
        #expect(try rig.ask(amending(order, #""quantity":7"#)).faults == ["type:sold_out"])
        #expect(try rig.ask(amending(order, #""quantity":5"#), as: .anonymous).code == "conflict")
        let noted = try rig.order(amending(order, #""note":"late""#), as: .anonymous)
        #expect(try rig.order(amending(noted, #""quantity":5"#)).totalCents == 1500)
    }

    @Test(arguments: [
        (#""email":"n/a""#, ["email:bad_format"]), (#""nmae":"x""#, ["nmae:unknown_field"]),
        (#""name":"""#, ["name:required"]),
        (#""phone":"""#, ["phone:required"]), (#""items":[]"#, ["items:wrong_type"]),
        (#""dueDate":"2030-01-06""#, ["dueDate:closed"]),
        (#""handover":"delivery""#, ["streetAddress:required", "city:required", "zip:required"]),
    ])
    func changesAreReadStrictly(changes: String, faults: [String]) throws {
        #expect(try rig.ask(amending(order, changes)).faults == faults)
    }

    @Test func slotsAndCapacityMoveWithTheAmendment() throws {
        for _ in 1...2 { try rig.order(placing(items: #"{"flavor":"Oat","quantity":27}"#, #","slot":"10:30""#)) }
        #expect(try rig.ask(amending(order, #""slot":"10:30""#)).faults == ["slot:full"])
        #expect(try rig.ask(amending(order, #""quantity":7"#)).faults == ["dueDate:full"])
        let moved = try rig.order(amending(order, #""dueDate":"2030-01-03""#))
        #expect(moved.slot == order.slot)
        for _ in 1...2 { try rig.order(placing(items: #"{"flavor":"Oat","quantity":3}"#, #","slot":"10:00""#)) }
        #expect(try rig.ask(#"{"op":"order.list","dueDate":"2030-01-03"}"#).numbers == [1])
    }

    @Test func aChangeOfHandoverChangesTheFeeAndTheSlot() throws {
        let delivered = try rig.order(amending(order, Bakery.address.dropFirst() + #","zip":"bs3 4aa""#))
        #expect(delivered.totalCents == 2250 && delivered.slot == nil && delivered.zip == "BS3 4AA")
        try rig.reloadBakery(replacing: "450", with: "999")
        let renamed = try rig.order(amending(delivered, #""streetAddress":"2 Example Street""#))
        #expect(renamed.totalCents == 2250)
        #expect(try rig.order(amending(renamed, #""handover":"pickup""#)).totalCents == 1800)
    }

    @Test func paymentsInOneBatchNeverPassTheBalance() throws {
        for _ in 1...3 { rig.send(paying(700)) }
        rig.settle()
        #expect(rig.takeSortedReplies().map(\.faults) == [[], [], ["cents:out_of_range"]])
        #expect(try rig.ask(paying(-1401)).faults == ["cents:out_of_range"])
        #expect(try rig.ask(#"{"op":"order.list","unpaid":true,"status":"open","handover":"pickup"}"#).numbers == [1])
        #expect(try rig.order(paying(400)).balanceCents == 0)
        #expect(try rig.ask(#"{"op":"order.list","unpaid":true}"#).numbers == [])
        #expect(try rig.order(updating(to: .cancelled)).balanceCents == -1800)
    }

    @Test func aPaymentsKeyIsItsOrdersAndItsOperations() throws {
        try rig.order(placing(items: Bakery.sixVanilla))
        let key = #","key":"k""#
        let requests = [
            paying(500, options: key), paying(500, options: key), paying(500, on: 2, options: key),
            paying(-500, options: key),
        ]
        #expect(try requests.map { try rig.order($0).paidCents } == [500, 500, 500, 0])
        #expect(try rig.ask(paying(501, options: key)).code == "conflict")
    }

    @Test func aPaymentLeavesTheLeaseAlone() throws {
        let lease = try rig.ask(#"{"op":"kitchen.claim"}"#)["lease"]?.text ?? ""
        try rig.order(paying(100))
        #expect(try rig.order(#"{"op":"kitchen.finish","order":1,"lease":\#(lease)}"#).status == .ready)
    }

    @Test func aWrongStatusIsUndoneOnlyByStaffAndOnlyFromWhatTheySaw() throws {
        try rig.order(updating(to: .cancelled))
        for _ in 1...2 { try rig.order(placing(items: Bakery.sixVanilla, #","slot":"10:00""#)) }
        #expect(try rig.ask(updating(to: .accepted)).code == "conflict")
        #expect(try rig.ask(updating(to: .accepted, options: override + #","from":"ready""#)).code == "conflict")
        let reply = try rig.ask(updating(to: .accepted, options: override + #","from":"cancelled""#))
        #expect(reply.order?.status == .accepted && reply.warnedFields == ["slot"])
    }

    @Test func whatVersion1DeliveredIsNotOwedFor() throws {
        let disk = SimulatedDisk()
        let rig = try Rig(disk)
        try rig.order(placing())
        for status in [OrderStatus.preparing, .ready, .delivered] {
            #expect(try rig.order(updating(to: status)).balanceCents == 2500)
        }
        try disk.removeStamps()
        let upgraded = try Rig(disk)
        #expect(try upgraded.order(#"{"op":"order.get","order":1}"#).balanceCents == 0)
        #expect(try upgraded.ask(#"{"op":"order.list","unpaid":true}"#).numbers == [])
        let last = try upgraded.ask(#"{"op":"order.history","order":1}"#).events.last
        #expect(last?.text.contains(#""at":null,"by":null"#) == true)
    }

    @Test func theHistorySaysWhoDidWhatAndErasureReachesAllOfIt() throws {
        let till = rig.enrol("till-1", as: .staff)
        let custom =
            #""items":[{"name":"SECRET tier","quantity":2,"unitCents":900}],"name":"SECRET name","email":"SECRET@example.com""#
        let amended = try rig.order(amending(order, custom), as: till)
        try rig.order(amending(amended, #""name":"Test Customer","email":"""#))
        try rig.order(paying(100, options: #","reference":"SECRET reference","key":"p""#))
        _ = try rig.ask(#"{"op":"kitchen.claim"}"#)
        try rig.order(updating(to: .cancelled))
        try disk.makeDirectory(Layout.setAside)
        try disk.replace("\(Layout.setAside)/1-damaged", with: disk.files[Layout.segment(1)] ?? [])
        let erased = try rig.order(#"{"op":"order.erase","order":1}"#)
        #expect(
            disk.paths(containing: "SECRET") + disk.paths(containing: "Test Customer")
                + disk.paths(containing: "900123") == [])
        #expect(erased.flavor == "Custom" && erased.paidCents == 100)
        #expect(try rig.ask(updating(to: .accepted, options: override)).code == "conflict")
        #expect(
            try rig.ask(paying(100, options: #","reference":"SECRET reference","key":"p""#))["duplicate"]?.bool == true)
        #expect(try rig.ask(paying(-100, options: #","reference":"SECRET again""#)).code == "invalid")
        try rig.order(paying(-100))
        #expect(disk.paths(containing: "SECRET") == [])

        let events = try Bakery.rig(disk).ask(#"{"op":"order.history","order":1}"#).events
        let kinds = "placed amended amended paid updated updated erased refunded".split(separator: " ").map {
            "order.\($0)"
        }
        #expect(events.map { $0["event"]?.string } == kinds)
        #expect(events[1]["by"]?.string == "till-1" && events[1]["changed"]?.text == #"["name","items","email"]"#)
        #expect(events[4]["status"]?.string == "preparing" && events[3]["at"]?.string == "2030-01-02T09:00:00Z")
    }

    @Test func amendmentsAndPaymentsHaveLimits() throws {
        var latest = order
        for count in 1...Amendment.mostForOrder { latest = try rig.order(amending(latest, #""note":"\#(count)""#)) }
        #expect(try rig.ask(amending(latest, #""note":"more""#)).faults == ["revision:limit_reached"])
        try rig.order(placing(items: Bakery.sixVanilla))
        for _ in 1...PaymentEntry.mostForOrder { try rig.order(paying(1, on: 2)) }
        #expect(try rig.ask(paying(1, on: 2)).faults == ["order:limit_reached"])
    }
}
