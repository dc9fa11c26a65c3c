import CupcakeCore
import CupcakeProtocol
import JSON
import Testing

@testable import CupcakeServer
@testable import TestSupport

/// The rig's clock starts on Wednesday 2030-01-02 at 09:00.
struct OpeningTests {
    private func shop(_ members: String) throws -> Rig {
        try Rig(settings: #""shop":{"handovers":["pickup"],\#(members)}"#)
    }

    private func order(for day: String, _ extra: String = "") -> String {
        placing(items: Bakery.sixVanilla, #","dueDate":"\#(day)"\#(extra)"#)
    }

    private func slots(of rig: Rig, on day: String) throws -> [String] {
        try rig.ask(#"{"op":"slots.list","since":"\#(day)","until":"\#(day)"}"#)["slots"]?.array?.map {
            "\($0["from"]?.string ?? "")=\($0["free"]?.int ?? -1)"
        } ?? []
    }

    @Test func anExtraDayBeatsAClosedOneAndHasHours() throws {
        let rig = try shop(
            """
            "closedDays":["Sunday","2030-01-07...2030-01-09"],"openDays":["2030-01-06","2030-01-08"],
            "slots":[{"days":["Tue","Sat"],"from":"09:00","until":"10:00"},{"days":["2030-01-08"],"from":"14:00","until":"15:00"}]
            """)
        #expect(try rig.order(order(for: "2030-01-06")).slot?.description == "09:00")
        #expect(try rig.order(order(for: "2030-01-08")).slot?.description == "14:00")
        for day in ["07", "09", "13"] {
            #expect(try rig.ask(order(for: "2030-01-\(day)")).faults == ["dueDate:closed"])
        }
    }

    @Test(arguments: [("", "2030-01-05"), (#","cutoff":"08:00""#, "2030-01-07")])
    func leadDaysAreOpenDays(more: String, earliest: String) throws {
        let rig = try shop(#""leadDays":2,"closedDays":["Thursday","Sunday"]\#(more)"#)
        let order = try rig.order(placing(items: Bakery.sixVanilla))
        #expect(order.dueDate.description == earliest)
    }

    @Test func aPauseAndTheHorizonHoldOnlyForCustomers() throws {
        let rig = try shop(#""pausedUntil":"2030-01-02T10:00:00Z","horizonDays":7"#)
        #expect(try rig.ask(order(for: "2030-01-09"), as: .anonymous).faults == ["dueDate:closed"])
        #expect(try rig.ask(order(for: "2030-01-10")).code == "ok")
        rig.wait(seconds: 3600)
        #expect(try rig.ask(order(for: "2030-01-09"), as: .anonymous).code == "ok")
        #expect(try rig.ask(order(for: "2030-01-10"), as: .anonymous).faults == ["dueDate:out_of_range"])
    }

    @Test(arguments: [#""cutoff":"10:00""#, #""slots":[{"from":"10:00","until":"11:00"}]"#])
    func aCustomerCannotBackOutOnceItIsTooLate(rule: String) throws {
        let rig = try shop(rule)
        let placed = try rig.order(order(for: "2030-01-02"), as: .anonymous)
        let cancel = #"{"op":"order.update","order":"\#(placed.id)","status":"cancelled""#
        #expect(try rig.ask(cancel + #","preview":true}"#, as: .anonymous).code == "ok")
        rig.wait(seconds: 3600)
        #expect(try rig.ask(cancel + "}", as: .anonymous).code == "conflict")
        #expect(try rig.ask(amending(placed, #""dueDate":"2030-01-09""#), as: .anonymous).code == "conflict")
        #expect(try rig.order(amending(placed, #""allergies":"nuts""#), as: .anonymous).isTooLateToChange)
        #expect(try rig.ask(cancel + "}").code == "ok")
    }

    @Test func anOrderCountsInTheSlotThatNowHoldsItsTime() throws {
        func hours(_ minutes: Int) -> String {
            #""slots":[{"from":"10:00","until":"12:00","minutes":\#(minutes),"maxOrders":2}]"#
        }
        let rig = try shop(hours(30))
        for slot in ["10:00", "10:30", "11:30"] { try rig.order(order(for: "2030-01-03", #","slot":"\#(slot)""#)) }
        try rig.change(#""shop":{\#(hours(60))}"#)
        #expect(try slots(of: rig, on: "2030-01-03") == ["10:00=0", "11:00=1"])
    }

    @Test func aTimeThatTheClocksSkipIsNoSlot() throws {
        let rig = try shop(#""slots":[{"from":"00:00","until":"03:00","minutes":60}]"#)
        rig.engine.shop.skippedTimes = { _ in TimeOfDay(minutes: 60)..<TimeOfDay(minutes: 120) }
        #expect(try slots(of: rig, on: "2030-03-31") == ["00:00=-1", "02:00=-1"])
        #expect(try rig.ask(order(for: "2030-03-31", #","slot":"01:00""#)).faults == ["slot:unknown_value"])
    }
}
