import CupcakeCore
import JSON
import Testing

@testable import CupcakeServer
@testable import TestSupport

struct ItemizedOrderTests {
    private let disk = SimulatedDisk()
    private let rig: Rig
    private let mixedBox =
        Bakery.sixVanilla + #",{"flavor":"red velvet","quantity":6,"frosting":true,"extras":["GOLD LEAF"]}"#

    init() throws { rig = try Bakery.rig(disk) }

    @Test func aMixedBoxIsPricedAndItsFlatMembersStayTrue() throws {
        let order = try rig.order(placing(items: mixedBox))
        #expect(
            order.items.map { [$0.unitCents, $0.totalCents, $0.discountCents] } == [
                [300, 1800, 180], [475, 2950, 295],
            ])
        #expect(
            [order.totals.itemsCents, order.totals.discountCents, order.totalCents, order.totals.taxCents] == [
                4750, 475, 4275, 713,
            ])
        #expect(order.flavor == "Mixed: 6 Vanilla, 6 Red Velvet + frosting + Gold leaf" && order.quantity == 12)
        #expect(order.price.cakes == 4275 && order.balanceCents == 4275 && order.revision == 1)
        #expect(order.handover == .pickup && order.slot?.description == "09:30")
        #expect(try Bakery.rig(disk).order(#"{"op":"order.get","order":1}"#) == order)
        #expect(rig.takeBroadcasts().map(\.change) == [.order(order.summary, isNew: true)])
    }

    @Test func aSurchargeCountsOnceOnItsFlavorsFirstItem() throws {
        let order = try rig.order(
            placing(items: #"{"type":1,"quantity":1},{"flavor":"Red Velvet","quantity":1,"frosting":true}"#))
        #expect(order.items.map(\.totalCents) == [450, 400])
        #expect([order.price.cakes, order.price.flavor, order.price.frosting] == [700, 100, 50])
    }

    @Test(arguments: [("BS1 4AA", 300), ("BS3 4AA", 450), ("BS3 1AA", 0), ("BS31 1AA", 300)])
    func theMostSpecificZoneGivesTheFee(zip: String, fee: Int) throws {
        let order = try rig.order(placing(items: Bakery.sixVanilla, Bakery.address + #","zip":"\#(zip)""#))
        #expect(order.totals.deliveryCents == fee && order.totalCents == 1800 + fee)
    }

    @Test(arguments: [
        (
            #"{"flavor":"Vanilla","quantity":2},{"flavor":"Vanila","quantity":0}"#, "",
            ["items[1].flavor:unknown_value", "items[1].quantity:out_of_range"]
        ),
        (
            #"{"flavor":"Vanilla","quantity":"x","extras":["Gold"],"nuts":true}"#, "",
            ["items[0].extras:unknown_value", "items[0].nuts:unknown_field", "items[0].quantity:wrong_type"]
        ),
        (#"{"flavor":"Vanilla","quantity":1}"#, "", ["items:out_of_range"]),
        (#"{"flavor":"Lemon","quantity":2}"#, "", ["items[0].flavor:not_offered"]),
        (#"{"flavor":"Mince Pie","quantity":2}"#, #","dueDate":"2030-01-09""#, ["items[0].flavor:not_offered"]),
        (#"{"name":"Tier","quantity":2}"#, "", ["items[0].unitCents:required"]),
        (#"{"name":"Tier","quantity":2,"unitCents":1,"taxClass":"none"}"#, "", ["items[0].taxClass:unknown_value"]),
        (#"{"name":"Tier","quantity":2,"unitCents":4294967295}"#, "", ["items:out_of_range"]),
        (Array(repeating: #"{"type":0,"quantity":1}"#, count: 51).joined(separator: ","), "", ["items:limit_reached"]),
        (
            Bakery.sixVanilla, #","email":"n/a","slot":"noon","discount":{"percent":101},"handover":"post""#,
            ["discount:out_of_range", "email:bad_format", "handover:unknown_value", "slot:bad_format"]
        ),
        (Bakery.sixVanilla, #","slot":"09:00""#, ["slot:too_early"]),
        (Bakery.sixVanilla, #","slot":"09:45""#, ["slot:unknown_value"]),
        (Bakery.sixVanilla, #","dueDate":"2030-01-05""#, ["dueDate:closed"]),
        (Bakery.sixVanilla, #","handover":"delivery""#, ["city:required", "streetAddress:required", "zip:required"]),
        (#"{"flavor":"Vanilla","quantity":4}"#, Bakery.address + #","zip":"BS3 4AA""#, ["items:below_minimum"]),
    ])
    func namesEveryFaultAndStoresNothing(items: String, extra: String, faults: [String]) throws {
        #expect(try rig.ask(placing(items: items, extra)).faults.sorted() == faults)
        #expect(rig.engine.shop.orders.lastNumber == 0)
    }

    @Test func theLastPlaceInASlotGoesToOneOrderOfABatch() throws {
        for _ in 1...5 { rig.send(placing(items: Bakery.sixVanilla, #","slot":"10:00""#)) }
        rig.settle()
        let replies = rig.takeSortedReplies()
        #expect(replies.map(\.faults) == [[], [], ["slot:full"], ["slot:full"], ["slot:full"]])
        #expect(replies[2].text.contains("the next slot with room is 10:30"))
        let slots = #"{"op":"slots.list","until":"2030-01-02"}"#
        #expect(try rig.ask(slots)["slots"]?.array?.map { $0["free"]?.int } == [2, 0, 2])
        try rig.order(updating(to: .cancelled))
        #expect(try rig.ask(slots)["slots"]?.array?.map { $0["free"]?.int } == [2, 1, 2])
    }

    @Test func anOverridePassesTheRulesAndWarnsOfOverfilling() throws {
        rig.wait(seconds: 6 * 3600)
        let walkIn =
            #"{"op":"order.place","order":{"items":[{"flavor":"Lemon","quantity":61}],"name":"N","dueDate":"2030-01-02"}"#
        let refused = try rig.ask(walkIn + "}")
        #expect(
            refused.text.contains("today's cutoff, 14:00, has passed; the next day with room is Thursday 3 January"))
        let reply = try rig.ask(walkIn + override + "}")
        #expect(reply.order?.quantity == 61 && reply.warnedFields == ["items"])
        #expect(
            try rig.ask(walkIn.replacing("61", with: "65536") + override + "}").faults == [
                "items[0].quantity:out_of_range"
            ])
    }

    @Test(arguments: [
        placing(items: Bakery.sixVanilla, options: override),
        placing(items: Bakery.sixVanilla, #","discount":{"percent":5}"#),
        placing(items: #"{"name":"Tier","quantity":2,"unitCents":1}"#),
    ])
    func someOrdersAreForStaffAlone(request: String) throws {
        #expect(try rig.ask(request, as: .anonymous).code == "forbidden")
        let order = try rig.order(request)
        #expect(try rig.ask(amending(order, #""note":"n""#), as: .anonymous).code == "forbidden")
        #expect(
            try rig.ask(#"{"op":"order.update","order":"\#(order.id)","status":"cancelled"}"#, as: .anonymous).code
                == "forbidden")
    }

    @Test func nobodyCanSetAFlavorsPrice() throws {
        let request = placing(items: #"{"flavor":"Vanilla","quantity":6,"unitCents":1}"#)
        #expect(try rig.ask(request, as: .anonymous).code == "forbidden")
        #expect(try rig.ask(request).faults == ["items[0].unitCents:disagreement"])
    }
}
