import CupcakeCore
import CupcakeProtocol
import JSON
import Testing

@testable import CupcakeServer
@testable import TestSupport

struct OrderRuleTests {
    /// Places the usual order with these members added or replaced.
    private func place(_ changes: [String: String], defaultCountry: String? = nil) throws -> JSON {
        let usual = [
            "type": "2", "quantity": "12", "name": #""N""#, "streetAddress": #""S""#, "city": #""C""#, "zip": #""1""#,
        ]
        let members = usual.merging(changes) { $1 }.sorted { $0.key < $1.key }.map { "\"\($0)\":\($1)" }
        let settings = defaultCountry.map { #""orders":{"defaultCountry":"\#($0)"}"# } ?? ""
        return try Rig(settings: settings).ask("{\(members.joined(separator: ","))}")
    }

    @Test func pricesAll288Combinations() throws {
        let rig = try Rig()
        var count = 0
        for (type, surcharge) in [0, 50, 100, 150].enumerated() {
            for quantity in 3...20 {
                for (frosting, sprinkles, each) in [
                    (false, false, 200), (true, false, 300), (false, true, 250), (true, true, 350),
                ] {
                    let request = placing(
                        quantity: quantity, #","extraFrosting":\#(frosting),"addSprinkles":\#(sprinkles)"#)
                    let reply = try rig.ask(request.replacing(#""type":2"#, with: #""type":\#(type)"#))
                    #expect(reply["order"]?["totalCents"]?.int == quantity * each + surcharge)
                    #expect(reply.order?.price.flavor == surcharge && reply.order?.price.cakes == 200 * quantity)
                    #expect(reply.order?.specialRequestEnabled == (frosting || sprinkles))
                    count += 1
                }
            }
        }
        #expect(count == 288)
    }

    @Test(arguments: [
        (["quantity": "2"], ["quantity:out_of_range"]), (["quantity": "21"], ["quantity:out_of_range"]),
        (["quantity": "12.5"], ["quantity:out_of_range"]), (["quantity": "1e999"], ["quantity:out_of_range"]),
        (["quantity": String(repeating: "9", count: 30)], ["quantity:out_of_range"]),
        (["quantity": "true"], ["quantity:wrong_type"]), (["quantity": "null"], ["quantity:required"]),
        (["type": "4"], ["type:out_of_range"]), (["type": "-1"], ["type:out_of_range"]),
        (["type": #""Chocolat""#], ["type:unknown_value"]), (["flavor": #""Vanilla""#], ["type:disagreement"]),
        (["amount": "13"], ["quantity:disagreement"]), (["extraNuts": "true"], ["extraNuts:unknown_field"]),
        (["name": #"" \u200b\u00a0""#], ["name:required"]), (["name": #""a\u001b[2J""#], ["name:control_character"]),
        (["name": "\"\(String(repeating: "é", count: 201))\""], ["name:too_long"]),
        (["note": "\"\(String(repeating: "x", count: 501))\""], ["note:too_long"]),
        (["country": #""XX""#], ["country:unknown_value"]),
        (["country": #""us""#, "zip": #""1234""#], ["zip:bad_format"]),
        (["country": #""US""#, "zip": "1101"], ["zip:bad_format"]),
        (["dueDate": #""2030-02-30""#], ["dueDate:bad_format"]),
        (["dueDate": #""2030-01-01""#], ["dueDate:too_early"]),
        (["dueDate": #""9999-01-01""#], ["dueDate:out_of_range"]),
        (["key": "\"\(String(repeating: "k", count: 256))\""], ["key:too_long"]),
        (
            ["type": "null", "quantity": "0", "name": "7", "city": #""""#, "zip": "null"],
            ["city:required", "name:wrong_type", "quantity:out_of_range", "type:required", "zip:required"]
        ),
    ])
    func namesEveryFault(changes: [String: String], faults: [String]) throws {
        #expect(try place(changes).faults.sorted() == faults)
    }

    @Test(arguments: [
        (["name": #""\ufeff  Zoë\tO'Example\r\n""#], "name", #""Zoë O'Example""#),
        (["name": #""👩‍👩‍👧 ❤️""#], "name", #""👩‍👩‍👧 ❤️""#), (["note": #""a\r\nb""#], "note", #""a\nb""#),
        (["name": "\"\(String(repeating: "é", count: 200))\"", "zip": "1101"], "zip", #""1101""#),
        (["country": #""gb""#, "zip": #""sw1a1aa""#], "zip", #""SW1A1AA""#),
        (["country": #""ie""#, "zip": "null"], "zip", #""""#),
        (["quantity": #""12""#, "amount": "12.0"], "quantity", "12"), (["type": #""rAINBOW""#], "type", "3"),
        (["flavour": #""chocolate""#], "flavor", #""Chocolate""#), (["_Add-Sprinkles": "true"], "totalCents", "3100"),
        (["specialRequestEnabled": "false", "frosting": "true"], "extraFrosting", "false"),
        (["zip": "null", "delivery": #"{"postal code":"007"}"#], "zip", #""007""#),
    ])
    func readsAndKeeps(changes: [String: String], field: String, value: String) throws {
        let reply = try place(changes)
        #expect(reply["order"]?.members.first { $0.key.string == field }?.value.text == value, "\(reply.text)")
    }

    @Test func warnsOfToppingsThatItClears() throws {
        let reply = try place(["specialRequest": "false", "sprinkles": "true"])
        #expect(reply.warnedFields == ["specialRequestEnabled"] && reply.order?.addSprinkles == false)
    }

    @Test func theDefaultCountryAppliesOnlyWithoutOne() throws {
        #expect(try place([:], defaultCountry: "US").faults == ["zip:bad_format"])
        #expect(try place(["country": #""CH""#, "zip": "8001"], defaultCountry: "US").order?.country == "CH")
    }

    @Test func aToppingBesideTheOrderIsRefused() throws {
        #expect(
            try Rig().ask(placing().replacing("\"key\"", with: #""frosting":true,"key""#)).faults == [
                "frosting:unknown_field"
            ])
    }

    @Test func aMistypedOpPlacesNothing() throws {
        #expect(
            try Rig().ask(placing().replacing(#""op":"order.place""#, with: #""opp":"order.quote""#)).faults == [
                "opp:unknown_field"
            ])
    }

    @Test(.enabled(if: OutsideData.isPresent)) func eachAppsShapeGetsItsStatedResult() throws {
        let rig = try Rig()
        for line in try OutsideData.lines("order-shapes.jsonl") {
            let shape = try JSON(parsing: line)
            let reply = try rig.ask(shape["payload"]?.text ?? "")
            #expect(reply.order?.totalCents == shape["totalCents"]?.int, "\(shape["shape"]?.text ?? ""): \(reply.text)")
        }
    }

    @Test(.enabled(if: OutsideData.isPresent)) func everyKnownAddressPasses() throws {
        var addresses = try OutsideData.lines("real-addresses.jsonl").map { try JSON(parsing: $0).text.dropFirst() }
        for (code, region) in try JSON(parsing: OutsideData.bytes("postal-codes.json")).members {
            let city = region["cityRequired"]?.bool == true ? "C" : ""
            let zips =
                (region["examples"]?.array?.map(\.text) ?? []) + (region["zipRequired"]?.bool == true ? [] : ["null"])
            addresses += zips.map { #""streetAddress":"S","city":"\#(city)","country":\#(code.text),"zip":\#($0)}"# }
        }
        #expect(addresses.count > 900)
        let rig = try Rig()
        for address in addresses {
            #expect(try rig.ask(#"{"type":0,"quantity":3,"name":"N","# + address).faults == [], "\(address)")
        }
    }
}
