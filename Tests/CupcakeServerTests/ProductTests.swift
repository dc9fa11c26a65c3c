import CupcakeCore
import CupcakeProtocol
import JSON
import Testing

@testable import CupcakeServer
@testable import TestSupport

/// The rig's clock starts on Wednesday 2030-01-02 at 09:00.
struct ProductTests {
    private static let settings = """
        "menu":{"cakeCents":300,"minQuantity":4,"maxQuantity":48,"boxSizes":[4,6],"frostingAllergens":["milk"],
          "flavors":[{"name":"Vanilla","allergens":["Eggs"]},{"name":"Rose","dailyLimit":10}],
          "extras":[{"name":"Praline","cents":40,"allergens":["tree nuts"]}],"quantityDiscounts":[{"from":6,"percent":10}],
          "products":[{"name":"Loaf","cents":500,"dailyLimit":2},{"name":"Gâteau","cents":3000,"leadDays":2,"messageLength":12,
            "options":[{"name":"Size","choices":[{"name":"6 inch"},{"name":"8 inch","cents":1500,"allergens":["soya"]}]}]}]},
        "shop":{"handovers":["pickup"],"dailyCapacity":12,"closedDays":["Thursday"]}
        """
    private static let cake = #"{"product":"gateau","quantity":1,"choices":{"size":"8 Inch"},"message":"Happy 40th"}"#

    private let disk = SimulatedDisk()
    private let rig: Rig

    init() throws { rig = try Rig(disk, settings: Self.settings) }

    private func loaves(_ count: Int) -> String { #"{"product":"Loaf","quantity":\#(count)}"# }

    private func cakes(_ count: Int, of flavor: String = "Rose") -> String {
        #"{"flavor":"\#(flavor)","quantity":\#(count)}"#
    }

    @Test func aProductIsPricedByItsChoicesAndIsNoCake() throws {
        let order = try rig.order(placing(items: "\(Self.cake),\(loaves(2)),\(cakes(12, of: "Vanilla"))"))
        #expect(order.items.map(\.title) == ["Gâteau (8 inch)", "Loaf", "Vanilla"])
        #expect(order.items.map(\.discountCents) == [0, 0, 360] && order.totalCents == 4500 + 1000 + 3240)
        #expect(try Rig(disk, settings: Self.settings).order(#"{"op":"order.get","order":1}"#) == order)
    }

    @Test(arguments: [
        (#"{"product":"Gâteau","quantity":1}"#, "items[0].choices.Size:required"),
        (#"{"product":"Gâteau","quantity":1,"choices":{"Size":"9"}}"#, "items[0].choices.Size:unknown_value"),
        (#"{"product":"Loaf","quantity":1,"choices":{"Size":"6 inch"}}"#, "items[0].choices.Size:unknown_field"),
        (#"{"product":"Loaf","quantity":1,"message":"Hi"}"#, "items[0].message:not_offered"),
        (Self.cake.replacing("40th", with: "birthday"), "items[0].message:too_long"),
        (#"{"product":"Loaf","quantity":1,"extras":["Praline"]}"#, "items[0].extras:disagreement"),
        (#"{"product":"Loaf","quantity":1,"unitCents":1}"#, "items[0].unitCents:disagreement"),
        (#"{"product":"Lofa","quantity":1}"#, "items[0].product:unknown_value"),
        (#"{"flavor":"Rose","quantity":4,"message":"Hi"}"#, "items[0].message:disagreement"),
        (#"{"flavor":"Rose","quantity":7}"#, "items:out_of_range"),
    ])
    func aFaultyItemIsNamed(item: String, fault: String) throws {
        #expect(try rig.ask(placing(items: item)).faults == [fault])
    }

    @Test func cakesMustFillBoxes() throws {
        #expect(try rig.ask(placing(items: cakes(9))).message.hasSuffix("order 8 or 10"))
        #expect(try rig.ask(placing(items: "\(cakes(7)),\(cakes(3, of: "Vanilla"))")).code == "ok")
    }

    @Test func aDailyLimitIsExactAmongOrdersThatArriveTogether() throws {
        for _ in 0..<5 { rig.send(placing(items: loaves(1))) }
        rig.settle()
        #expect(
            rig.takeSortedReplies().map(\.faults) == [[], []]
                + Array(repeating: ["items[0].product:sold_out"], count: 3))
        try rig.order(updating(1, to: .cancelled))
        #expect(try rig.ask(placing(items: loaves(2))).message.contains("only 1 of Loaf is left"))
        try rig.order(placing(items: loaves(1)))
        #expect(try rig.ask(updating(1, to: .accepted, options: override)).warnedFields == ["items"])
    }

    @Test func neitherACreditNorANewNameFreesWhatWasMade() throws {
        try rig.order(placing(items: loaves(2)))
        try rig.order(updating(to: .delivered, options: override))
        try rig.order(#"{"op":"order.credit","order":1,"items":[{"index":0,"quantity":2}]}"#)
        try rig.change(#""menu":{"products":[{"name":"Bread","was":"Loaf","cents":500,"dailyLimit":2}]}"#)
        #expect(
            try rig.ask(placing(items: #"{"product":"Bread","quantity":1}"#)).faults == ["items[0].product:sold_out"])
    }

    @Test func anAmendmentKeepsItsOwnShareOfALimitAndItsPrices() throws {
        let order = try rig.order(placing(items: loaves(2)))
        try rig.order(placing(items: loaves(1), #","dueDate":"2030-01-04""#))
        try rig.change(#""menu":{"products":[{"name":"Loaf","cents":900,"dailyLimit":1}]}"#)
        #expect(try rig.ask(amending(order, #""dueDate":"2030-01-04""#)).faults == ["items[0].product:sold_out"])
        #expect(try rig.order(amending(order, #""items":[\#(loaves(2)),\#(cakes(4))]"#)).totalCents == 1000 + 1200)
    }

    @Test func somethingCanBeSoldOutForOneDay() throws {
        _ = try rig.ask(#"{"op":"menu.soldOut","product":"loaf","soldOut":true,"day":"2030-01-04"}"#)
        #expect(
            try rig.ask(placing(items: loaves(1), #","dueDate":"2030-01-04""#)).faults == ["items[0].product:sold_out"])
        try rig.order(placing(items: loaves(1)))
        let days = try #require(rig.ask(#"{"op":"days.list"}"#)["days"]?.all(DaySummary.init(json:)))
        #expect(
            days.prefix(4).map { $0.left["Loaf"] } == [1, 2, 0, 2] && days[0].orders == 1 && days[0].cakesLeft == 12)
        #expect(days.prefix(2).map(\.handovers) == [[.pickup], []])
    }

    @Test func anItemsNoticeCountsOpenDays() throws {
        #expect(try rig.order(placing(items: Self.cake)).dueDate.description == "2030-01-05")
        #expect(try rig.ask(placing(items: Self.cake, #","dueDate":"2030-01-04""#)).faults == ["dueDate:too_early"])
        let today = try rig.order(placing(items: loaves(1)))
        #expect(try rig.ask(amending(today, #""items":[\#(Self.cake)]"#)).faults == ["dueDate:too_early"])
    }

    @Test(arguments: [
        ("NUT allergy", ["tree nuts"]), ("ｎｕｔｓ", ["tree nuts"]), ("egg, Mïlk", ["Eggs", "milk"]),
        ("no dairy or walnuts", ["milk", "tree nuts"]),
        ("eggplant, nutmeg, coconut", []),
    ])
    func aClashIsFoundWhateverTheSpelling(allergies: String, allergens: [String]) throws {
        let item = #"{"flavor":"Vanilla","quantity":4,"extraFrosting":true,"extras":["praline"]}"#
        let order = try rig.order(placing(items: "\(loaves(1)),\(item)", #","allergies":"\#(allergies)""#))
        #expect(order.items.map(\.allergens) == [[], ["Eggs", "milk", "tree nuts"]])
        #expect(order.clashes.map(\.allergen) == allergens && order.clashes.allSatisfy { $0.item == 1 })
    }

    @Test func anItemKeepsTheAllergensThatItWasSoldWith() throws {
        let order = try rig.order(placing(items: "\(cakes(4, of: "Vanilla")),\(Self.cake)"))
        try rig.change(#""menu":{"flavors":[{"name":"Vanilla"},{"name":"Rose"}],"products":null}"#)
        let amended = try rig.order(amending(order, #""items":[\#(cakes(6, of: "Vanilla")),\#(Self.cake)]"#))
        #expect(amended.items.map(\.allergens) == [["Eggs"], ["soya"]])
    }

    @Test func aMessageAndAStaffNoteArePersonal() throws {
        let order = try rig.order(placing(items: Self.cake, #","staffNote":"Pays late""#))
        #expect(try rig.ask(#"{"op":"order.list","search":"40th"}"#).numbers == [1])
        #expect(try !rig.ask(#"{"op":"order.get","order":"\#(order.id)"}"#, as: .anonymous).text.contains("Pays late"))
        #expect(try rig.ask(amending(order, #""staffNote":"""#), as: .anonymous).code == "forbidden")
        #expect(try rig.ask(placing(items: Self.cake, #","staffNote":"x""#), as: .anonymous).code == "forbidden")
        #expect(!rig.takeBroadcasts().description.contains("40th"))
        try rig.order(amending(order, #""phone":"0117 496 0000""#))
        let history = #"{"op":"order.history","order":1"#
        #expect(
            try !rig.ask(history + "}").text.contains("900123")
                && rig.ask(history + #","details":true}"#).text.contains("900123"))
        #expect(try rig.ask(history + #","details":true}"#, as: rig.enrol("till", as: .counter)).code == "forbidden")
        try rig.order(updating(to: .cancelled))
        try rig.order(#"{"op":"order.erase","order":1}"#)
        #expect(disk.paths(containing: "40th").isEmpty && disk.paths(containing: "Pays late").isEmpty)
    }

    @Test func aWalkInPassesEveryRuleButWhatIsSoldOut() throws {
        func walkIn(_ items: String, key: String) throws -> JSON {
            try rig.ask(
                #"{"op":"order.place","key":"\#(key)","walkIn":true,"payment":{"method":"Cash"},"order":{"items":[\#(items)]}}"#
            )
        }
        rig.wait(seconds: 86400)
        let order = try #require(walkIn("\(cakes(1)),\(Self.cake)", key: "a").order)
        #expect(order.status == .delivered && order.isWalkIn && order.balanceCents == 0 && order.slot == nil)
        #expect(order.payments.map(\.method) == ["cash"] && order.dueDate.description == "2030-01-03")
        #expect(try walkIn("\(cakes(1)),\(Self.cake)", key: "a").order == order)
        #expect(try walkIn(cakes(10), key: "b").faults == ["items[0].flavor:sold_out"])
        _ = try rig.ask(#"{"op":"menu.soldOut","flavor":"Loaf","soldOut":true}"#)
        #expect(try walkIn(loaves(1), key: "c").faults == ["items[0].product:sold_out"])
    }
}
