import CupcakeCore
import CupcakeProtocol
import SettingsFile

/// The settings' `menu`.
extension Menu {
    private static let mostFlavors = 1000
    private static let mostProducts = 500
    private static let mostExtras = 200
    private static let mostBoxSizes = 20
    private static let mostQuantityDiscounts = 20

    mutating func read(_ fields: inout Fields, tax: TaxRules) {
        currency = fields.text("currency")?.uppercased() ?? currency
        if currency.utf8.count != 3 || !currency.utf8.allSatisfy({ $0 &- UInt8(ascii: "A") < 26 }) {
            fields.fault("currency", .badFormat, "must be a three-letter code, such as USD")
        }
        cakeCents = fields.cents("cakeCents") ?? cakeCents
        frostingCents = fields.cents("frostingCents") ?? frostingCents
        sprinklesCents = fields.cents("sprinklesCents") ?? sprinklesCents
        minQuantity = fields.number("minQuantity", in: 1...Self.largestQuantity) ?? minQuantity
        maxQuantity = fields.number("maxQuantity", in: 1...Self.largestQuantity) ?? maxQuantity
        if maxQuantity < minQuantity { fields.fault("maxQuantity", .outOfRange, "must be at least minQuantity") }
        frostingAllergens = fields.allergens("frostingAllergens")
        sprinklesAllergens = fields.allergens("sprinklesAllergens")
        readBoxSizes(&fields)
        // A flavor and a product cannot share a name, since reports and `menu.soldOut` go by that.
        var names: Set<String> = []
        readFlavors(&fields, tax: tax, names: &names)
        products =
            fields.list("products", count: 0...Self.mostProducts) { Product(&$0, tax: tax, names: &names) } ?? []
        readExtras(&fields)
        readQuantityDiscounts(&fields)
        let totals = flavors.map { maxQuantity * ($0.cakeCents + frostingCents + sprinklesCents) + $0.surchargeCents }
        if totals.contains(where: { $0 > Self.largestTotalCents }) {
            fields.fault(
                "maxQuantity", .outOfRange,
                "lets an order cost over \(Self.largestTotalCents) cents; lower it, or the prices")
        }
    }

    private mutating func readBoxSizes(_ fields: inout Fields) {
        let sizes = Set(fields.optional("boxSizes", as: [Int].self) ?? []).sorted()
        guard sizes.count <= Self.mostBoxSizes, sizes.allSatisfy((1...Self.largestQuantity).contains) else {
            let message = "must be at most \(Self.mostBoxSizes) sizes, each from 1 to \(Self.largestQuantity)"
            return fields.fault("boxSizes", .outOfRange, message)
        }
        boxSizes = sizes
        guard !canFillBoxes else { return }
        fields.fault(
            "boxSizes", .disagreement, "cannot be filled by any number of cakes from \(minQuantity) to \(maxQuantity)")
    }

    private mutating func readFlavors(_ fields: inout Fields, tax: TaxRules, names: inout Set<String>) {
        let listed: [Flavor]? = fields.list("flavors", count: 1...Self.mostFlavors) { [cakeCents] fields in
            var flavor = Flavor(
                Listing(&fields, tax: tax, names: &names), cakeCents: fields.cents("cakeCents") ?? cakeCents,
                surchargeCents: fields.cents("surchargeCents") ?? 0)
            flavor.color = fields.color("color")
            return flavor
        }
        for index in flavors.indices { flavors[index].cakeCents = cakeCents }
        flavors = listed ?? flavors
        names.formUnion(flavors.map { $0.name.lowercased() })
    }

    private mutating func readExtras(_ fields: inout Fields) {
        var names: Set<String> = []
        extras =
            fields.list("extras", count: 0...Self.mostExtras) { fields in
                var extra = Extra(
                    name: fields.uniqueName(among: &names) { $0.lowercased() },
                    cents: fields.cents("cents", required: true) ?? 0)
                extra.allergens = fields.allergens("allergens")
                return extra
            } ?? []
    }

    private mutating func readQuantityDiscounts(_ fields: inout Fields) {
        var quantities: Set<Int> = []
        let listed: [QuantityDiscount]? = fields.list("quantityDiscounts", count: 0...Self.mostQuantityDiscounts) {
            fields in
            let from = fields.number("from", in: 1...Self.largestQuantity, required: true)
            guard let percent: Percent = fields.required("percent"), let from else { return nil }
            if !quantities.insert(from).inserted { fields.fault("from", .disagreement, "is listed twice") }
            return QuantityDiscount(from: from, percent: percent)
        }
        quantityDiscounts = listed?.sorted { $0.from < $1.from } ?? []
    }
}

extension Listing {
    fileprivate init(_ fields: inout Fields, tax: TaxRules, names: inout Set<String>) {
        self.init(name: fields.uniqueName(among: &names) { $0.lowercased() })
        if Double(name)?.isFinite == true { fields.fault("name", .badFormat, "would be read as an index") }
        formerName = fields.text("was", limit: 64)
        description = fields.text("description", limit: 500)
        category = fields.text("category", limit: 64)
        photo = fields.image("photo")
        allergens = fields.allergens("allergens")
        position = fields.number("position", in: -1_000_000...1_000_000)
        season = fields.optional("season")
        isRetired = fields.optional("retired") ?? false
        dailyLimit = fields.number("dailyLimit", in: 0...1_000_000_000)
        leadDays = fields.number("leadDays", in: 0...365) ?? 0
        taxClass = fields.taxClass("taxClass", among: tax)
    }
}

extension Product {
    private static let mostChoices = 50

    fileprivate init(_ fields: inout Fields, tax: TaxRules, names: inout Set<String>) {
        self.init(Listing(&fields, tax: tax, names: &names), cents: fields.cents("cents", required: true) ?? 0)
        messageLength = fields.number("messageLength", in: 0...Self.longestMessage) ?? 0
        var optionNames: Set<[UInt8]> = []
        options =
            fields.list("options", count: 0...Self.mostOptions) { fields in
                Option(name: fields.uniqueName(among: &optionNames, by: Text.folded), choices: Self.choices(&fields))
            } ?? []
    }

    private static func choices(_ fields: inout Fields) -> [Choice] {
        var names: Set<[UInt8]> = []
        let choices = fields.list("choices", count: 1...mostChoices) { fields in
            Choice(
                name: fields.uniqueName(among: &names, by: Text.folded), cents: fields.cents("cents") ?? 0,
                allergens: fields.allergens("allergens"))
        }
        if choices == nil { fields.fault("choices", .required, "is required: a list of at least one") }
        return choices ?? []
    }
}
