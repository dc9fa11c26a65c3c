import CupcakeCore
import CupcakeProtocol
import JSON
import SettingsFile

/// The settings file, key by key. Every fault is gathered, so that one message names them all.
extension Settings {
    /// The keys for which `null` can only mean the default. Elsewhere it might mean "none", as for a price or a tax class.
    private static let keysThatMayBeNull: Set = [
        "dataDirectory", "listen", "feed", "customerFeedPort", "resortsFile", "cluster", "security", "secretKeyFile",
        "clientsFile",
        "tax", "classes", "default", "extras", "quantityDiscounts", "description", "allergens", "color", "season",
        "orders", "defaultCountry", "aliases", "ignore", "phone", "email", "address", "paymentNote", "timeZone",
        "handovers", "requiredContact", "dailyCapacity", "cutoff", "closedDays", "slots", "maxOrders", "deliveryZones",
        "minimumCents", "deliveryTaxClass",
    ]

    mutating func read(_ json: JSON, in directory: String) throws(Refusal) {
        guard json.kind == .object else { throw Refusal(.invalid, "the settings must be an object in { }") }
        var file = Fields(json)
        dataDirectory = file.path("dataDirectory", in: directory) ?? dataDirectory
        listen = file.endpoints("listen", in: directory)
        feed = file.endpoints("feed", in: directory)
        customerFeedPort = file.number("customerFeedPort", in: 1...65535).map(UInt16.init)
        resortsFile = file.path("resortsFile", in: directory)
        file.section("storage") { writesOrderFiles = $0.optional("orderFiles") ?? true }
        file.section("cluster") { cluster = ClusterSettings(&$0) }
        file.section("tax") { tax.read(&$0) }
        file.section("menu") { [tax] in menu.read(&$0, tax: tax) }
        file.section("orders") { readOrders(&$0) }
        file.section("shop") { readShop(&$0) }
        file.section("security") { fields in
            secretKeyFile = fields.path("secretKeyFile", in: directory)
            clientsFile = fields.path("clientsFile", in: directory)
            allowsPlainTCP = fields.optional("allowPlainTCP") ?? false
            if secretKeyFile != nil, clientsFile == nil {
                fields.fault("clientsFile", .required, "is required with secretKeyFile, or nobody could connect")
            }
        }
        if tax.needsClass, let flavor = menu.flavors.first(where: { $0.taxClass == nil && !$0.isRetired }) {
            file.fault(
                "tax.default", .required,
                "is required, because \(flavor.name) names no taxClass; for no tax, name a class that is []")
        }
        file.refuseUnknownKeys()
        file.refuseNulls(except: Self.keysThatMayBeNull)
        guard file.faults.isEmpty else { throw Refusal(faults: file.faults) }
    }

    private mutating func readOrders(_ fields: inout Fields) {
        delivery.defaultCountry = fields.text("defaultCountry")?.uppercased()
        if let code = delivery.defaultCountry, Region(code) == nil {
            fields.fault("defaultCountry", .unknownValue, Region.codeRule)
        }
        fields.nested(fields.raw("aliases"), at: "aliases") { aliases in
            for (key, value) in aliases.json.members {
                let alias = key.string ?? ""
                guard let field = OrderField(json: value) else {
                    aliases.fault(alias, .unknownValue, "must be \(OrderField.expectation)")
                    continue
                }
                addSpelling(alias, meaning: .field(field), at: alias, of: &aliases)
            }
        }
        for (index, key) in fields.texts("ignore", most: 100).enumerated() {
            addSpelling(key, meaning: .skipped, at: "ignore[\(index)]", of: &fields)
        }
    }

    private mutating func addSpelling(
        _ key: String, meaning: Spellings.Meaning, at place: String, of fields: inout Fields
    ) {
        guard key == "op" || Request.keysBesideBareOrder.contains(key) || !spellings.add(key, meaning) else { return }
        fields.fault(place, .disagreement, "must be 1 to 64 bytes that do not already mean something else in an order")
    }
}
