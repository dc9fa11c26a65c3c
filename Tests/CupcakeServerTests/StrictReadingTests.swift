import CupcakeCore
import CupcakeProtocol
import JSON
import Testing

@testable import CupcakeServer
@testable import TestSupport

/// A request is understood whole, or refused.
struct StrictReadingTests {
    private static let contact = #""name":"N","phone":"07700 900123""#
    private static let street = #","streetAddress":"1 Example Street","city":"Bristol","zip":"BS1 4AA""#

    private let rig: Rig

    init() throws { rig = try Bakery.rig() }

    /// A flat order. `extra` and `options` are more members of the order and of the request, each after a comma.
    private func flat(_ extra: String = "", options: String = "") -> String {
        #"{"op":"order.place"\#(options),"order":{"flavor":"Vanilla","quantity":6,\#(Self.contact)\#(extra)}}"#
    }

    @Test(arguments: [
        (#""allergies":["sesame"]"#, "allergies:wrong_type", "text"),
        (#""allergies":"\#(String(repeating: "x", count: 501))""#, "allergies:too_long", "500"),
        (#""allergy":"sesame""#, "allergy:unknown_field", "nearest is allergies"),
        (#""due":"2030-01-03""#, "due:unknown_field", "nearest is dueDate"),
        (#""notes":"Ring twice""#, "notes:unknown_field", "nearest is note"),
        (#""customerName":"M""#, "customerName:unknown_field", "nearest is name"),
        (#""tip":0"#, "tip:unknown_field", "nearest"), (#""key":"k""#, "key:unknown_field", "beside op"),
        (#""unitCents":5"#, "unitCents:unknown_field", "custom item"),
        (#""slot":"10:30:00""#, "slot:bad_format", "14:00"),
        (#""handover":"deliver""#, "handover:unknown_value", "delivery, pickup"),
        (#""delivery":false"#, "delivery:wrong_type", "handover"),
        (#""discount":"SAVE10""#, "discount:wrong_type", "percent"), (#""email":"n/a""#, "email:bad_format", "@"),
        (#""address":{"floor":2}"#, "floor:unknown_field", "nearest"),
    ])
    func anOrderIsRefusedAlikeInEveryForm(member: String, fault: String, advice: String) throws {
        let order = try rig.order(flat())
        let bare = #"{"flavor":"Vanilla","quantity":6,\#(Self.contact),"# + member + "}"
        let requests = [
            flat("," + member), placing(items: Bakery.sixVanilla, "," + member), amending(order, member),
            flat("," + member).replacing("order.place", with: "order.quote"), #"{"orderDetails":\#(bare)}"#,
        ]
        for request in requests {
            let reply = try rig.ask(request)
            #expect(reply.faults == [fault] && reply.text.contains(advice), "\(request) got \(reply.text)")
        }
        #expect(try rig.ask(#"{"op":"order.list"}"#)["orders"]?.all(Order.init(json:)) == [order])
    }

    @Test func aMisplacedFieldIsToldItsPlace() throws {
        let inItem = try rig.ask(placing(items: #"{"flavor":"Vanilla","quantity":6,"allergies":"egg"}"#))
        #expect(inItem.faults == ["items[0].allergies:unknown_field"] && inItem.text.contains("beside items"))
        let beside = try rig.ask(flat(options: #","allergies":"egg""#))
        #expect(beside.faults == ["allergies:unknown_field"] && beside.text.contains("inside order"))
        let amendment = try rig.ask(amending(rig.order(flat()), "", options: #","note":"n""#))
        #expect(amendment.faults == ["note:unknown_field"] && amendment.text.contains("inside changes"))
    }

    @Test func oneRefusalNamesTheFaultsOfTheRequestTheOrderAndTheRules() throws {
        let reply = try rig.ask(flat(#","allergy":"egg","dueDate":"2030-01-06""#, options: #","Key":"k","override":1"#))
        #expect(
            reply.faults.sorted() == [
                "Key:unknown_field", "allergy:unknown_field", "dueDate:closed", "override:wrong_type",
            ])
        let amendment = amending(try rig.order(flat()), #""allergy":"egg""#, options: #","Preview":true"#)
        #expect(try rig.ask(amendment).faults == ["Preview:unknown_field", "allergy:unknown_field"])
    }

    @Test(arguments: ["dueDate", "handover"])
    func anAmendmentCannotClearWhatEveryOrderHas(field: String) throws {
        #expect(try rig.ask(amending(rig.order(flat()), #""\#(field)":"""#)).faults == ["\(field):required"])
    }

    @Test func whatAsksForNothingIsPassedOverWithoutAWord() throws {
        let empty = #","a":null,"b":false,"c":"","d":[],"e":{}"#
        let item = #"{"flavor":"Vanilla","quantity":6\#(empty)}"#
        let noise = #","id":"5D20","_$observationRegistrar":{"x":1},"address":{"id":7\#(empty)}"#
        let reply = try rig.ask(placing(items: item, empty + noise, options: empty))
        #expect(reply.code == "ok" && reply["warnings"] == nil)
    }

    @Test func theShopCanListKeysToIgnore() throws {
        try rig.reloadBakery(replacing: #""orders":{"#, with: #""orders":{"ignore":["app version"],"#)
        #expect(try rig.ask(flat(#","appVersion":"3.1""#)).code == "ok")
        #expect(try rig.ask(flat(options: #","appVersion":"3.1""#)).faults == ["appVersion:unknown_field"])
    }

    @Test func aFlatOrderHasExtrasThatAnAmendmentCanChange() throws {
        let order = try rig.order(flat(#","extras":["gold leaf"]"#))
        #expect(order.items.map(\.extras) == [["Gold leaf"]] && order.totalCents == 6 * 375)
        let more = try rig.order(amending(order, #""quantity":8"#))
        #expect(more.totalCents == 8 * 375)
        #expect(try rig.order(amending(more, #""extras":[]"#)).totalCents == 8 * 300)
    }

    @Test(arguments: [
        (#""frosting":true"#, "extraFrosting"), (#""quantity":6"#, "quantity"), (#""extras":["Gold leaf"]"#, "extras"),
    ])
    func flatCakeFieldsCannotStandBesideItems(member: String, field: String) throws {
        #expect(try rig.ask(placing(items: Bakery.sixVanilla, "," + member)).faults == ["\(field):disagreement"])
    }

    @Test func aStreetMeansDeliveryUnlessTheOrderSaysOtherwise() throws {
        let delivered = try rig.order(flat(Self.street))
        #expect(delivered.handover == .delivery && delivered.totals.deliveryCents == 300)
        #expect(try rig.order(flat(Self.street + #","handover":"pickup""#)).handover == .pickup)
        #expect(try rig.order(flat()).handover == .pickup)
    }

    @Test func whatTheShopDoesNotOfferIsRefused() throws {
        #expect(try Rig().ask(placing(#","handover":"pickup""#)).faults == ["handover:not_offered"])
        #expect(try Rig().ask(placing(#","slot":"10:30""#)).faults == ["slot:unknown_value"])
        let counterOnly = try Rig(settings: #""shop":{"handovers":["pickup"]}"#)
        #expect(try counterOnly.ask(placing()).faults == ["handover:not_offered"])
    }

    @Test(arguments: OperationName.allCases.map(\.rawValue))
    func everyOperationRefusesAMemberThatItDoesNotKnow(name: String) throws {
        let reply = try rig.ask(#"{"op":"\#(name)","colour":"red"}"#)
        #expect(reply.faults.filter { $0.hasSuffix("unknown_field") } == ["colour:unknown_field"])
    }

    @Test(arguments: [
        (#""op":"order.pay","order":1,"cents":100,"method":"cash","Key":"k""#, ["Key:unknown_field"]),
        (#""op":"order.update","order":1,"status":"ready","override":"yes""#, ["override:bad_format"]),
        (#""op":"report.get","from":"2030-01-01","to":"2030-01-01""#, ["from:unknown_field", "to:unknown_field"]),
        (#""op":"order.erase","order":1,"onBehalfof":"till""#, ["onBehalfof:unknown_field"]),
        (#""op":"order.list","onBehalfOf":null"#, ["onBehalfOf:wrong_type"]),
        (#""op":"order.list","actingAs":null"#, ["actingAs:wrong_type"]),
        (#""op":"order.place","key":"k","expectedTotalCents":1"#, ["order:required"]),
        (#""op":"order.get","order":1,"key":"k""#, ["key:disagreement"]),
        (
            #""op":"sandwiches.put","sandwich":{"id":"a","name":"A","ingredientCount":1,"spicy":true}"#,
            ["spicy:unknown_field"]
        ),
    ])
    func aFaultyRequestChangesNothing(members: String, faults: [String]) throws {
        let order = try rig.order(flat())
        #expect(try rig.ask("{\(members)}").faults == faults)
        #expect(try rig.order(#"{"op":"order.get","order":1}"#) == order)
    }

    @Test func onlyStaffMayImportOrGiveADiscount() throws {
        for request in [flat(options: #","imported":true"#), flat(#","discount":{"percent":10}"#)] {
            #expect(try rig.ask(request, as: .anonymous).code == "forbidden")
            #expect(try rig.ask(request).code == "ok")
        }
    }

    @Test func aReferenceIsRefusedOnAnErasedOrder() throws {
        try rig.order(flat())
        try rig.order(updating(to: .delivered, options: override))
        try rig.order(#"{"op":"order.erase","order":1}"#)
        #expect(try rig.ask(paying(100, options: #","reference":"r""#)).faults == ["reference:disagreement"])
        #expect(try rig.order(paying(100)).paidCents == 100)
    }

    @Test func anOrderIsFoundByItsCallersKey() throws {
        let long = "a-key-that-nobody-could-guess"
        func get(_ key: String, as peer: Peer) throws -> JSON {
            try rig.ask(#"{"op":"order.get","key":"\#(key)"}"#, as: peer)
        }
        let own = try rig.order(flat(options: #","key":"1""#))
        #expect(try get("1", as: .tester).order == own && get("2", as: .tester).code == "not_found")
        let customers = try rig.order(flat(options: #","key":"\#(long)""#), as: .anonymous)
        #expect(try get(long, as: .anonymous).order == customers && get(long, as: .tester).code == "not_found")
        #expect(try get("1", as: .anonymous).code == "forbidden")
    }

    @Test(arguments: [
        "ines@post.example.", "d’arcy@post.example", "ines@post", "ines..q@post.example", ".ines@post.example",
        "ines@-post.example", "ines@192.0.2.1", "a b@post.example", "a@b@post.example", "=?utf-8?q?a?=@post.example",
    ])
    func anAddressThatCannotBeMailedIsRefused(email: String) throws {
        #expect(try rig.ask(flat(#","email":"\#(email)""#)).faults == ["email:bad_format"])
    }

    @Test(arguments: ["d'arcy+cakes@post.example", "I.Q_1@mail.post-office.example", "zoë@bäckerei.example"])
    func anAddressThatCanBeMailedIsKept(email: String) throws {
        #expect(try rig.order(flat(#","email":"\#(email)""#)).email == email)
    }

    @Test(arguments: [
        ("01174960111", [1]), ("+44 117 496 0111", [1]), ("496-0111", [1]), ("07700 900222", [2]),
        ("0044 7700 900222", [2]), ("vanilla 07700900333", [3]), ("447700900333", [3]), ("7700 900", [2, 3]),
        ("07700 900444", []), ("velvet 07700 900222", []), ("()", []),
    ])
    func aSearchComparesPhoneNumbersByTheirDigits(search: String, numbers: [Int]) throws {
        for phone in ["(0117) 496-0111", "+44 7700 900222", "+44 (0)7700-900333"] {
            try rig.order(flat().replacing("07700 900123", with: phone))
        }
        #expect(try rig.ask(#"{"op":"order.list","search":"\#(search)"}"#).numbers == numbers)
    }

    @Test func aCustomItemNamesItsTaxClassIfThereIsNoDefault() throws {
        let settings = #""tax":{"classes":{"zero":[]}},"menu":{"flavors":[{"name":"Oat","taxClass":"zero"}]}"#
        let request = placing(items: #"{"name":"Stand","quantity":3,"unitCents":900}"#, Self.street)
        #expect(try Rig(settings: settings).ask(request).faults == ["items[0].taxClass:required"])
    }

    @Test(arguments: [
        (#""menu":{"cakeCents":null}"#, "menu.cakeCents"), (#""shop":{"leadDays":null}"#, "shop.leadDays"),
        (#""menu":{"flavors":[{"name":"A","cakeCents":null}]}"#, "menu.flavors[0].cakeCents"),
        (#""shop":{"deliveryZones":[{"codes":["011"],"feeCents":null}]}"#, "shop.deliveryZones[0].feeCents"),
        (#""tax":{"classes":{"standard":[{"name":"VAT","percent":20}]}}"#, "tax.default"),
        (#""shop":{"deliveryZones":["M1"]}"#, "shop.deliveryZones"),
        (#""shop":{"deliveryZones":[{"codes":["LS1...LS9"]}]}"#, "shop.deliveryZones"),
        (#""shop":{"timeZone":"localtime"}"#, "shop.timeZone"), (#""shop":{"timeZone":"posixrules"}"#, "shop.timeZone"),
        (#""shop":{"timeZone":"posix/Europe/Paris"}"#, "shop.timeZone"),
        (#""shop":{"timeZone":"/usr/share/zoneinfo/UTC"}"#, "shop.timeZone"),
        (#""shop":{"email":"hello at example"}"#, "shop.email"), (#""shop":{"cutoff":"8:0"}"#, "shop.cutoff"),
        (#""orders":{"ignore":["Allergies"]}"#, "orders.ignore[0]"),
        (#""orders":{"aliases":{"Phone":"note"}}"#, "orders.aliases.Phone"),
    ])
    func settingsThatWouldBeMisreadAreRefused(members: String, key: String) {
        #expect(#expect(throws: Refusal.self) { try Rig.settings(members) }?.fields.map(\.field) == [key])
    }

    @Test(arguments: [
        #""shop":{"dailyCapacity":null,"cutoff":null,"timeZone":"Etc/GMT+5"},"tax":{"default":null}"#,
        #""shop":{"deliveryZones":["M1*","011","CH-8001"]}"#,
        #""shop":{"deliveryZones":["M1"]},"orders":{"defaultCountry":"GB"}"#,
    ])
    func settingsWithOneMeaningAreTaken(members: String) { #expect(throws: Never.self) { try Rig.settings(members) } }
}
