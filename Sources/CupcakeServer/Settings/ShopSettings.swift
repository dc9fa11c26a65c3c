import CupcakeCore
import CupcakeProtocol
import JSON
import Posix
import SettingsFile

/// The sections of the settings that the journal holds. This one reader checks a file and a patch.
struct ShopSettings: Sendable {
    static let sections = ["menu", "tax", "orders", "shop"]
    /// As compact JSON.
    static let largestSize = 4 << 20
    /// The keys for which `null` can only mean the default.
    static let keysThatMayBeNull: Set = [
        "tax", "classes", "default", "extras", "quantityDiscounts", "description", "allergens", "color", "season",
        "orders", "defaultCountry", "aliases", "ignore", "phone", "email", "address", "paymentNote", "timeZone",
        "handovers", "requiredContact", "dailyCapacity", "cutoff", "closedDays", "slots", "maxOrders", "deliveryZones",
        "minimumCents", "deliveryTaxClass", "products", "options", "boxSizes", "frostingAllergens",
        "sprinklesAllergens",
        "category", "photo", "position", "dailyLimit", "was", "openDays", "pausedUntil", "logo", "terms",
        "privacyNotice", "eraseAfterDays", "taxNumber", "prepay",
    ]

    private(set) var menu = Menu()
    private(set) var rules = ShopRules()
    private(set) var presentation = ShopInfo()
    private(set) var spellings = Spellings.standard

    init() {}

    /// Reads the four sections, and leaves their faults in `file`. What has a fault keeps its default.
    init(_ file: inout Fields) {
        var (tax, delivery, schedule) = (TaxRules(), DeliveryRules(), Schedule())
        var (contact, eraseAfterDays): ([String]?, Int?) = (nil, nil)
        var prepay: PrepayRule?
        file.section("tax") { tax.read(&$0) }
        file.section("menu") { menu.read(&$0, tax: tax) }
        file.section("orders") { fields in
            delivery.defaultCountry = fields.text("defaultCountry")?.uppercased()
            if let code = delivery.defaultCountry, Region(code) == nil {
                fields.fault("defaultCountry", .unknownValue, Region.codeRule)
            }
            readSpellings(&fields)
        }
        file.section("shop") { fields in
            presentation.read(&fields)
            delivery.read(&fields)
            schedule.read(&fields, offering: delivery.offeredHandovers)
            tax.deliveryClass = fields.taxClass("deliveryTaxClass", among: tax)
            contact = fields.choices("requiredContact", among: ["phone", "email"])
            eraseAfterDays = fields.number("eraseAfterDays", in: 1...36500)
            fields.section("prepay") { prepay = PrepayRule(&$0) }
        }
        if tax.needsClass, let listing = menu.listings.first(where: { $0.taxClass == nil && !$0.isRetired }) {
            file.fault(
                "tax.default", .required,
                "is required, because \(listing.name) names no taxClass; for no tax, name a class that is []")
        }
        rules = ShopRules(
            schedule: schedule, delivery: delivery, tax: tax,
            requiredContact: contact?.compactMap(OrderField.init(key:)) ?? [], eraseAfterDays: eraseAfterDays,
            prepay: prepay)
    }

    /// Reads a text that has only the four sections.
    static func read(_ text: [UInt8]) -> (settings: ShopSettings, faults: [FieldFault]) {
        guard text.count <= largestSize, let json = try? JSON(parsing: text) else {
            let message = "would be over \(largestSize >> 20) MiB; shorten the menu or the lists of days and zones"
            return (ShopSettings(), [FieldFault("settings", .tooLong, message)])
        }
        var fields = Fields(json)
        let settings = ShopSettings(&fields)
        fields.refuseUnknownKeys()
        return (settings, fields.faults)
    }

    /// Each picture that they name, with its key.
    var images: [(key: String, id: String)] {
        let flavors = menu.flavors.enumerated().map { ("menu.flavors[\($0)].photo", $1.listing.photo) }
        let products = menu.products.enumerated().map { ("menu.products[\($0)].photo", $1.listing.photo) }
        return (flavors + products + [("shop.logo", presentation.logo)]).compactMap { key, id in id.map { (key, $0) } }
    }

    private mutating func readSpellings(_ fields: inout Fields) {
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

extension PrepayRule {
    fileprivate init(_ fields: inout Fields) {
        self.init()
        percent = fields.number("percent", in: 1...100, required: true) ?? percent
        fromCents = fields.number("fromCents", in: 0...Menu.largestTotalCents) ?? fromCents
        holdMinutes = fields.number("holdMinutes", in: 5...10_080) ?? holdMinutes
    }
}

extension ShopInfo {
    fileprivate mutating func read(_ fields: inout Fields) {
        name = fields.text("name") ?? name
        phone = fields.text("phone")
        email = fields.text("email")
        if let email, EmailAddress(email) == nil {
            fields.fault("email", .badFormat, "must be \(EmailAddress.expectation)")
        }
        address = fields.text("address", limit: 500, keepingLineBreaks: true)
        taxNumber = fields.text("taxNumber", limit: 50)
        paymentNote = fields.text("paymentNote", limit: 1000, keepingLineBreaks: true)
        terms = fields.text("terms", limit: 10_000, keepingLineBreaks: true)
        privacyNotice = fields.text("privacyNotice", limit: 10_000, keepingLineBreaks: true)
        logo = fields.image("logo")
        color = fields.color("color")
        pages = fields.choices("pages", among: pages) ?? pages
        timeZone = fields.text("timeZone")
        if let timeZone, !LocalTime.isZoneName(timeZone) {
            let advice = "name one such as Europe/London, and make sure that the package tzdata is installed"
            fields.fault("timeZone", .unknownValue, "\"\(timeZone)\" is an unknown time zone; \(advice)")
        }
    }
}
