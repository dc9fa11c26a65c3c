import CupcakeCore
import JSON

@testable import CupcakeServer
@testable import TestSupport

/// A shop with tax, zones and slots. The rig's clock starts on Wednesday 2030-01-02 at 09:00.
enum Bakery {
    static let settings = """
        "menu":{"currency":"GBP","cakeCents":300,"frostingCents":50,"minQuantity":2,"maxQuantity":40,"flavors":[
          {"name":"Vanilla"},{"name":"Red Velvet","cakeCents":350,"surchargeCents":100},{"name":"Oat","taxClass":"zero"},
          {"name":"Mince Pie","season":{"from":"11-15","until":"01-06"}},{"name":"Lemon","retired":true}],
          "extras":[{"name":"Gold leaf","cents":75}],"quantityDiscounts":[{"from":12,"percent":10}]},
        "tax":{"included":true,"default":"standard","classes":{"standard":[{"name":"VAT","percent":20}],"zero":[]}},
        "orders":{"defaultCountry":"GB"},
        "shop":{"handovers":["pickup","delivery"],"requiredContact":["phone"],"cutoff":"14:00","closedDays":["Sunday"],
          "dailyCapacity":60,"deliveryFeeCents":300,"deliveryTaxClass":"standard",
          "deliveryZones":["BS",{"codes":["BS3"],"feeCents":450,"minimumCents":1500},{"codes":["BS3 1"],"feeCents":0}],
          "slots":[{"handover":"pickup","days":["Wed","Thu","Fri"],"from":"09:00","until":"11:00","minutes":30,"maxOrders":2}]}
        """

    static let sixVanilla = #"{"flavor":"Vanilla","quantity":6}"#
    static let address = #","handover":"delivery","streetAddress":"1 Example Street","city":"Bristol""#

    static func rig(_ disk: SimulatedDisk = SimulatedDisk()) throws -> Rig { try Rig(disk, settings: settings) }
}

/// A request to place an order with items. `extra` and `options` are more members of the order and of the request,
/// each after a comma.
func placing(items: String, _ extra: String = "", options: String = "") -> String {
    #"{"op":"order.place"\#(options),"order":{"items":[\#(items)],"name":"Test Customer","phone":"07700 900123"\#(extra)}}"#
}

func amending(_ order: Order, _ changes: String, options: String = "") -> String {
    #"{"op":"order.amend","order":"\#(order.id)","revision":\#(order.revision),"changes":{\#(changes)}\#(options)}"#
}

func paying(_ cents: Int, on number: Int = 1, options: String = "") -> String {
    #"{"op":"order.\#(cents < 0 ? "refund" : "pay")","order":\#(number),"cents":\#(abs(cents)),"method":"Cash"\#(options)}"#
}

func updating(_ number: Int = 1, to status: OrderStatus, options: String = "") -> String {
    #"{"op":"order.update","order":\#(number),"status":"\#(status)"\#(options)}"#
}

let override = #","override":true"#

extension Rig {
    /// The order in the reply, which must say `ok`.
    @discardableResult
    func order(_ request: String, as peer: Peer = .tester) throws -> Order {
        let reply = try ask(request, as: peer)
        guard let order = reply.order else { throw Violation(description: "\(request) got \(reply.text)") }
        return order
    }

    /// Reloads with some text of the bakery's settings replaced.
    func reloadBakery(replacing old: String, with new: String) throws {
        try demand(Bakery.settings.contains(old), "the settings have no \(old)")
        try engine.adopt(Rig.settings(Bakery.settings.replacing(old, with: new)))
    }
}

extension JSON {
    var warnedFields: [String] { self["warnings"]?.array?.compactMap { $0["field"]?.string } ?? [] }

    var events: [JSON] { self["events"]?.array ?? [] }
}
