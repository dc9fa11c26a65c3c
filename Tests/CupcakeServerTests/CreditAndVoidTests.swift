import CupcakeCore
import JSON
import Journal
import Testing

@testable import CupcakeServer
@testable import TestSupport

/// On a delivered order, paid in cash: 8 Vanilla at 20% and 4 Oat at 0% for 3.00 each, less 10%, and a fee of 3.00.
struct CreditAndVoidTests {
    private let disk = SimulatedDisk()
    private let rig: Rig
    private let order: Order

    init() throws {
        rig = try Bakery.rig(disk)
        order = try rig.sell(
            #"{"flavor":"Vanilla","quantity":8},{"flavor":"Oat","quantity":4}"#, Bakery.address + #","zip":"BS1 1AA""#)
    }

    @Test func linesComeOffWithTheirOwnDiscountAndTax() throws {
        #expect(order.rates.figures == ["20: 2050 + 410", "0: 1080 + 0"])
        let credited = try rig.order(crediting(#""items":[{"index":0,"quantity":2}],"delivery":true"#))
        #expect([credited.creditedCents, credited.costCents, credited.balanceCents] == [840, 2700, -840])
        #expect(credited.rates.figures == ["20: 1350 + 270", "0: 1080 + 0"])
        #expect(credited.creditableQuantities == [6, 4] && !credited.isDeliveryCreditable)
        let day = try #require(rig.books().days.first)
        #expect([day.orders, day.cakes, day.discountCents, day.deliveryCents] == [1, 10, 300, 0])
        #expect(try rig.ask(#"{"op":"order.list","overpaid":true}"#).numbers == [1])
        #expect(rig.takeBroadcasts().last?.change == .order(order.summary, isNew: false))
    }

    @Test(arguments: [
        (#""reason":"r""#, ["cents:required"]), (#""cents":1,"delivery":true"#, ["cents:disagreement"]),
        (
            #""cents":0,"refundMethod":" ","colour":1"#,
            ["cents:out_of_range", "refundMethod:required", "colour:unknown_field"]
        ),
        (#""cents":3541"#, ["cents:out_of_range"]), (#""items":{"index":0}"#, ["items:wrong_type"]),
        (
            #""items":[{"index":2,"quantity":1},{"index":1,"quantity":5}]"#,
            ["items[0].index:out_of_range", "items[1].quantity:out_of_range"]
        ),
        (
            #""items":[{"index":0,"quantity":1},{"index":0,"count":1}]"#,
            ["items[1].quantity:required", "items[1].count:unknown_field", "items[1].index:disagreement"]
        ),
    ])
    func everyFaultInACreditIsNamedAndNothingIsStored(members: String, faults: [String]) throws {
        let before = rig.engine.store.lastSequence
        #expect(try rig.ask(crediting(members)).faults == faults)
        #expect(rig.engine.store.lastSequence == before)
    }

    @Test(arguments: [
        crediting(#""cents":500,"refundMethod":"card","key":"k""#), voiding(0, options: #","key":"k""#),
        voiding(0, options: #","method":"card","key":"k""#), paying(-500, options: #","key":"k""#),
    ])
    func aPreviewShowsTheResultAndAKeyMakesItOnce(request: String) throws {
        let before = rig.engine.store.lastSequence
        let preview = try rig.order(request.dropLast() + #","preview":true}"#)
        #expect(rig.engine.store.lastSequence == before && preview != order)
        #expect(try rig.order(request) == preview && rig.engine.store.lastSequence == before + 1)
        for rig in [rig, try Bakery.rig(disk)] {
            let retry = try rig.ask(request)
            #expect(retry["duplicate"]?.bool == true && retry.order == preview)
            let other = request.replacing("500", with: "501").replacing(#""payment":0"#, with: #""payment":1"#)
            #expect(try rig.ask(other).code == "conflict")
        }
    }

    @Test func creditsInOneBatchNeverPassTheCost() {
        for _ in 1...3 { rig.send(crediting(#""cents":1500,"refundMethod":"cash""#)) }
        rig.settle()
        #expect(rig.takeSortedReplies().map(\.faults) == [[], [], ["cents:out_of_range"]])
    }

    @Test func onlyWhatIsOverpaidIsRefunded() throws {
        try rig.order(paying(-1000))
        #expect(try rig.order(crediting(#""cents":600,"refundMethod":"card""#)).payments.count == 2)
        #expect(try rig.order(crediting(#""cents":600,"refundMethod":"card""#)).payments.last?.cents == -200)
    }

    @Test func aCreditIsForADeliveredOrderWhichThenStaysSo() throws {
        try rig.order(placing(items: Bakery.sixVanilla))
        #expect(try rig.ask(crediting(#""cents":1"#, on: 2)).code == "conflict")
        #expect(try rig.ask(amending(order, #""discount":{"cents":600}"#)).code == "conflict")
        for _ in 1...CreditEntry.mostForOrder { try rig.order(crediting(#""cents":1"#)) }
        #expect(try rig.ask(crediting(#""cents":1"#)).faults == ["order:limit_reached"])
        for status in [OrderStatus.ready, .cancelled] {
            #expect(try rig.ask(updating(to: status, options: override)).code == "conflict")
        }
    }

    @Test func theLimitsKeepAnOrdersChangesCountable() {
        #expect(Amendment.mostForOrder + PaymentEntry.mostForOrder + CreditEntry.mostForOrder <= UInt8.max)
        #expect(MemoryLayout<OrderBook.Entry>.stride == 32)
    }

    @Test func aVoidTakesBackOneMistakeOnce() throws {
        try rig.order(paying(-500))
        #expect(try rig.ask(voiding(0)).code == "conflict")
        #expect(try rig.ask(voiding(2)).faults == ["payment:out_of_range"])
        #expect(try rig.ask(voiding(1, options: #","method":"CASH""#)).faults == ["method:disagreement"])
        #expect(try rig.order(voiding(1)).balanceCents == 0)
        #expect(try [1, 2].map { try rig.ask(voiding($0)).code } == ["conflict", "conflict"])
        #expect(try rig.order(voiding(0)).balanceCents == order.totalCents)
        #expect(try rig.books().payments == [])
    }

    @Test func whatIsKeptStaysUntilItIsSetAgainOrTheOrderIsReopened() throws {
        let open = try rig.order(placing(items: Bakery.sixVanilla))
        func cancel(_ options: String = "") -> String { updating(2, to: .cancelled, options: options) }
        #expect(try rig.ask(cancel(#","keepCents":1801"#)).faults == ["keepCents:out_of_range"])
        #expect(
            try rig.ask(updating(2, to: .preparing, options: #","keepCents":1"#)).faults == ["keepCents:disagreement"])
        let byID = cancel(#","keepCents":1"#).replacing(":2,", with: #":"\#(open.id)","#)
        #expect(try rig.ask(byID, as: .anonymous).code == "forbidden")
        let preview = try rig.order(cancel(#","keepCents":600,"preview":true"#))
        #expect(try rig.allOrders()[1] == open && preview.rates.figures == ["20: 500 + 100"])
        #expect(try rig.order(cancel(#","keepCents":600"#)) == preview)
        let steps = [cancel(), cancel(#","keepCents":1800"#), updating(2, to: .accepted, options: override), cancel()]
        #expect(try steps.map { try rig.order($0).keptCents } == [600, 1800, 0, 0])
        try Bakery.rig(disk).auditBooks()
    }

    @Test func aReasonIsForStaffAndErasureRemovesIt() throws {
        let request = crediting(#""cents":100,"reason":"SECRET allergy","key":"k""#)
        #expect(try rig.order(request).credits.map(\.reason) == ["SECRET allergy"])
        #expect(try rig.entries().last?.reason == "SECRET allergy")
        let get = #"{"op":"order.get","order":"\#(order.id)"}"#
        #expect(try rig.order(get, as: .anonymous).credits.map(\.reason) == [nil])
        #expect(try !rig.ask(#"{"op":"order.history","order":1}"#).text.contains("SECRET"))
        let books = try rig.books()
        try rig.order(#"{"op":"order.erase","order":1}"#)
        #expect(disk.paths(containing: "SECRET") == [])
        #expect(try rig.ask(request)["duplicate"]?.bool == true)
        #expect(try rig.ask(crediting(#""cents":1,"reason":"SECRET""#)).faults == ["reason:disagreement"])
        #expect(try Bakery.rig(disk).books() == books)
    }

    @Test func theHistoryHasOldAndNewValuesButNoPersonalDetails() throws {
        let open = try rig.order(placing(items: Bakery.sixVanilla, #","slot":"10:00""#))
        let items = #""items":[{"name":"SECRET tier","quantity":2,"unitCents":500}]"#
        try rig.order(amending(open, items + #","slot":"10:30","note":"SECRET","discount":{"percent":10}"#))
        try rig.order(updating(2, to: .cancelled, options: #","keepCents":100"#))
        let history = try rig.ask(#"{"op":"order.history","order":2}"#)
        let changes = history.events.compactMap(ShopEvent.init(json:)).flatMap(\.changes)
        #expect(
            changes.map { "\($0.field) \($0.from ?? "-") \($0.to ?? "-")" } == [
                "items 6 Vanilla 2 Custom", "slot 10:00 10:30", "discount - 10%", "total £18.00 £9.00",
                "status accepted cancelled", "cost £9.00 £1.00",
            ])
        #expect(!history.text.contains("SECRET"))
    }

    @Test func theEventsSayWhatWasCreditedAndVoided() throws {
        try rig.order(crediting(#""cents":500,"refundMethod":"cash""#))
        try rig.order(voiding(1, options: #","method":"card""#))
        let events = try rig.ask(#"{"op":"events.read","after":4}"#).events.map(\.text)
        try #require(events.count == 2)
        #expect(
            events[0].contains("order.credited")
                && events[0].hasSuffix(#""cents":500,"method":"cash","refundCents":500}"#))
        #expect(
            events[1].contains("order.voided") && events[1].hasSuffix(#""payment":1,"refund":true,"newMethod":"card"}"#)
        )
    }
}
