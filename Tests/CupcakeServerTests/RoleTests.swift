import CupcakeCore
import CupcakeProtocol
import JSON
import Testing

@testable import CupcakeServer
@testable import TestSupport

struct RoleTests {
    private let rig: Rig

    init() throws {
        rig = try Rig()
        for role in StaffRole.all {
            _ = try rig.ask(#"{"op":"staff.put","name":"\#(role.rawValue) hand","role":"\#(role.rawValue)"}"#)
        }
    }

    /// The roles that may ask for an operation at all. A new operation does not compile until it is listed.
    private static func roles(for operation: OperationName) -> Set<Role> {
        switch operation {
        case .hello, .menuGet, .slotsList, .daysList, .imagesGet, .orderGet, .orderUpdate, .resortsList, .resortsGet,
            .favoritesGet, .favoritesAdd, .favoritesRemove, .favoritesSync, .sandwichesGet:
            [.customer, .kitchen, .counter]
        case .orderQuote, .orderPlace, .orderAmend:
            [.customer, .counter]
        case .orderList, .orderHistory, .menuSoldOut, .kitchenClaim, .kitchenExtend, .kitchenRelease, .kitchenFinish,
            .sessionsGet, .sessionsClose, .staffChangePin:
            [.kitchen, .counter]
        case .orderPay, .orderVoid, .sandwichesPut, .sandwichesMove, .sandwichesRemove, .sessionsApprove:
            [.counter]
        case .status, .reload, .orderErase, .orderRefund, .orderCredit, .reportGet, .reportEntries, .favoritesErase,
            .eventsRead, .eventsAck, .eventsPutAside, .eventsStuck, .eventsRetry, .eventsConsumers, .eventsForget,
            .settingsGet, .settingsSet, .settingsHistory, .imagesPut, .staffPut, .staffRemove, .staffList,
            .devicesInvite,
            .devicesEnrol, .devicesGet, .devicesList, .devicesRemove, .sessionsOpen, .cardsCheckout, .cardsRecord,
            .cardsWork:
            []
        }
    }

    @Test(arguments: OperationName.allCases) func everyOperationIsHeldToEveryRole(operation: OperationName) throws {
        let request = #"{"op":"\#(operation.rawValue)""#
        for role in Role.allCases {
            let isAllowed = role.hasOwnersRights || Self.roles(for: operation).contains(role)
            let key = rig.enrol("\(role) key", as: role)
            #expect(try (rig.ask(request + "}", as: key).code != "forbidden") == isAllowed, "as a \(role) key")
            guard role != .staff else { continue }
            let identity = role == .customer ? #""onBehalfOf":"web""# : #""actingAs":"\#(role) hand""#
            #expect(try (rig.ask("\(request),\(identity)}").code != "forbidden") == isAllowed, "with \(identity)")
            let asOwner = try rig.ask(request + #","actingAs":"owner hand"}"#, as: key).code != "forbidden"
            #expect(asOwner == (isAllowed && role != .customer), "as an owner on a \(role) key")
        }
    }

    private static let custom = #"{"name":"Tier","unitCents":900,"quantity":1}"#

    /// Order 1 is open, with a discount and a custom item, and the counter has taken a payment on it. Order 2 is cancelled,
    /// and order 3 is delivered and was paid for to somebody else.
    @Test(arguments: [
        (updating(to: .ready, options: override), "kitchen"), (updating(3, to: .ready, options: override), "kitchen"),
        (updating(to: .cancelled), "counter"), (updating(to: .cancelled, options: #","keepCents":1"#), "owner"),
        (updating(2, to: .accepted, options: override), "owner"),
        (updating(3, to: .cancelled, options: override), "owner"),
        (#"{"op":"order.void","order":1,"payment":0}"#, "counter"),
        (#"{"op":"order.void","order":3,"payment":0}"#, "owner"),
        (placing(#","staffNote":"x""#), "counter"), (placing(#","discount":{"cents":1}"#), "owner"),
        (placing().replacing("\"key\"", with: #""override":true,"key""#), "owner"),
        (#"{"op":"order.place","walkIn":true,"payment":{"method":"cash"},"order":{"type":0,"quantity":1}}"#, "counter"),
        (amend(#""items":[\#(custom),{"flavor":"Vanilla","quantity":9}],"discount":{"cents":50}"#), "counter"),
        (amend(#""items":[\#(custom.replacing("900", with: "800")),\#(Bakery.sixVanilla)]"#), "owner"),
        (amend(#""items":[\#(custom),\#(custom),\#(Bakery.sixVanilla)]"#), "owner"),
        (amend(#""discount":{"cents":51}"#), "owner"), (#"{"op":"favorites.get","user":"other"}"#, "owner"),
    ])
    func aDeedNeedsItsRole(request: String, least: String) throws {
        try rig.order(
            placing(
                items: "\(Self.custom),\(Bakery.sixVanilla)", Bakery.address + #","zip":"1","discount":{"cents":50}"#))
        try rig.order(paying(100, options: #","actingAs":"counter hand""#))
        for _ in 2...3 { try rig.order(placing()) }
        try rig.order(updating(2, to: .cancelled))
        try rig.order(paying(100, on: 3))
        try rig.order(updating(3, to: .delivered, options: override))
        for role in StaffRole.all.map(\.rawValue) {
            let reply = try rig.ask(#"{"actingAs":"\#(role) hand","# + request.dropFirst())
            #expect(reply.code == (role == least ? "ok" : "forbidden"), "\(role): \(reply.text)")
            if role == least { break }
        }
    }

    private static func amend(_ changes: String) -> String {
        #"{"op":"order.amend","order":1,"revision":1,"changes":{\#(changes)}}"#
    }

    @Test func theCounterVoidsItsOwnPaymentOnlyThatDay() throws {
        try rig.order(placing())
        try rig.order(paying(100, options: #","actingAs":"Counter Hand""#))
        #expect(
            try rig.ask(#"{"op":"order.history","order":1}"#).events.map { $0["by"]?.string } == [
                "tester", "counter hand",
            ])
        rig.wait(seconds: 86400)
        #expect(
            try rig.ask(#"{"op":"order.void","order":1,"payment":0,"actingAs":"counter hand"}"#).code == "forbidden")
    }

    @Test(arguments: [
        #""actingAs":"nobody""#, #""actingAs":"""#, #""session":"""#, #""session":null"#, #""session":1"#,
    ])
    func aFaultyIdentityNeverFallsBackToTheConnections(member: String) throws {
        #expect(try rig.ask(#"{"op":"report.get",\#(member)}"#).code != "ok")
        #expect(try rig.ask(placing().replacing("\"key\"", with: member + #","key""#)).code != "ok")
    }
}
