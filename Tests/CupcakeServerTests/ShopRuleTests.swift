import JSON
import Testing

@testable import CupcakeCore
@testable import CupcakeServer

/// The rig's clock starts on Wednesday 2030-01-02 at 09:00.
struct ShopRuleTests {
    private func shop(_ rules: String) throws -> Rig { try Rig(settings: #""shop":{\#(rules)}"#) }

    @Test(arguments: [
        ("", "2030-01-02"), (#""leadDays":2"#, "2030-01-04"), (#""cutoff":"09:01""#, "2030-01-02"),
        (#""cutoff":"09:00""#, "2030-01-03"), (#""closedDays":["wednesday","Thu","2030-01-04"]"#, "2030-01-05"),
        (#""leadDays":1,"cutoff":"8:00","closedDays":["Friday"]"#, "2030-01-05"),
    ])
    func theDueDateDefaultsToTheEarliestDay(rules: String, day: String) throws {
        let rig = try shop(rules)
        #expect(try rig.ask(#"{"op":"order.quote","order":{"type":0,"quantity":3}}"#)["dueDate"]?.string == day)
        #expect(try rig.ask(placing()).order?.dueDate.description == day)
    }

    @Test(arguments: [
        (#""leadDays":2"#, #","dueDate":"2030-01-03""#, "dueDate:too_early", "2030-01-04"),
        (#""closedDays":["Sunday"]"#, #","dueDate":"2030-01-06""#, "dueDate:closed", "2030-01-07"),
        (#""dailyCapacity":10"#, "", "quantity:over_capacity", "10 cakes"),
        (#""deliveryZones":["sw1 a*","02"]"#, "", "zip:outside_zone", "SW1A*, 02"),
    ])
    func eachRefusalHasItsCodeAndAWayForward(rules: String, order: String, fault: String, advice: String) throws {
        for op in ["order.place", "order.quote"] {
            let reply = try shop(rules).ask(placing(order).replacing("order.place", with: op))
            #expect(reply.faults == [fault] && reply.text.contains(advice), "\(reply.text)")
        }
    }

    @Test func zonesIgnoreCaseAndSpaces() throws {
        #expect(
            try shop(#""deliveryZones":["sw1 a*"]"#).ask(placing().replacing("01101", with: "Sw 1A 1aa")).code == "ok")
    }

    @Test func withADefaultCountryAnotherIsOutsideEveryZone() throws {
        let rig = try Rig(settings: #""orders":{"defaultCountry":"US"},"shop":{"deliveryZones":["011"]}"#)
        #expect(try rig.ask(placing()).code == "ok")
        #expect(try rig.ask(placing(#","country":"FR""#)).faults == ["zip:outside_zone"])
    }

    @Test(arguments: [("creme brulee", "Crème Brûlée"), ("pâte", "Pâte"), ("pate", nil)] as [(String, String?)])
    func aFlavorIsFoundWithoutItsAccentsUnlessThatIsAmbiguous(typed: String, flavor: String?) throws {
        let rig = try Rig(settings: #""menu":{"flavors":[{"name":"Crème Brûlée"},{"name":"Pâte"},{"name":"Pâté"}]}"#)
        let request = placing(key: "k").replacing(#""type":2"#, with: #""type":"\#(typed)""#)
        #expect(try [rig.ask(request), rig.ask(request)].map(\.order?.flavor) == [flavor, flavor])
    }

    @Test func aMistypedFlavorIsComparedWithOnlyAFewOnALongMenu() throws {
        let names = (1...999).map { "Seasonal special number \($0)" } + ["Pistachio"]
        #expect(NameIndex(names).candidates(near: "Pistacho").count <= 12)
        let rig = try Rig(
            settings: #""menu":{"flavors":[\#(names.map { #"{"name":"\#($0)"}"# }.joined(separator: ","))]}"#)
        let reply = try rig.ask(placing().replacing(#""type":2"#, with: #""type":"Pistacho""#))
        #expect(reply.text.contains("did you mean Pistachio?") && reply.text.count < 2000)
    }

    @Test func capacityCountsTheOpenBatchAndACancellationFreesIt() throws {
        let rig = try shop(#""dailyCapacity":24"#)
        for key in ["a", "b", "c", "a"] { rig.send(placing(key: key)) }
        rig.settle()
        let replies = rig.takeSortedReplies()
        #expect(replies.map(\.faults) == [[], [], ["dueDate:full"], []])
        #expect(replies[2].text.contains("the next day with room is Thursday 3 January (2030-01-03)"))
        _ = try rig.ask(#"{"op":"order.update","order":2,"status":"cancelled"}"#)
        #expect(try rig.ask(placing(key: "c")).order?.number == 3)
        #expect(
            try rig.ask(#"{"op":"report.get"}"#)["days"]?.text.contains(#""orders":2,"cakes":24,"revenueCents":5000"#)
                == true)
    }

    @Test func aSoldOutFlavorIsRefusedUntilRestocked() throws {
        let rig = try Rig()
        _ = try rig.ask(#"{"op":"menu.soldOut","flavor":"chocolate","soldOut":true}"#)
        #expect(try rig.ask(placing()).faults == ["type:sold_out"])
        _ = try rig.ask(#"{"op":"menu.soldOut","flavor":2,"soldOut":false}"#)
        #expect(try rig.ask(placing()).code == "ok")
    }

    @Test func aClockThatStepsBackBreaksNothing() throws {
        let rig = try Rig()
        _ = try rig.ask(placing(key: "a"))
        rig.wait(seconds: 1, step: -3 * 86400)
        #expect(try rig.ask(placing(key: "b")).order?.number == 2)
        #expect(try rig.ask(placing(key: "a")).order?.number == 1)
        #expect(try rig.ask(#"{"op":"order.list","since":"2030-01-02"}"#).numbers == [1, 2])
        #expect(try rig.books().days.map(\.day.description) == ["2030-01-02"])
    }
}
