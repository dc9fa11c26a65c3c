import CupcakeCore
import CupcakeProtocol
import SettingsFile

/// The settings' `menu`.
extension Menu {
    private static let mostFlavors = 1000
    private static let mostExtras = 200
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
        readFlavors(&fields, tax: tax)
        readExtras(&fields)
        readQuantityDiscounts(&fields)
        let totals = flavors.map { maxQuantity * ($0.cakeCents + frostingCents + sprinklesCents) + $0.surchargeCents }
        if totals.contains(where: { $0 > Self.largestTotalCents }) {
            fields.fault(
                "maxQuantity", .outOfRange,
                "lets an order cost over \(Self.largestTotalCents) cents; lower it, or the prices")
        }
    }

    /// What to warn of if this menu takes the place of another. Apps order a flavor by its index.
    func indexWarnings(replacing old: Menu) -> [Warning] {
        zip(old.flavors, flavors).enumerated().filter { $1.0.name.lowercased() != $1.1.name.lowercased() }.prefix(20)
            .map { index, pair in
                let message =
                    "was \(pair.0.name) and is now \(pair.1.name), which apps that send its index will get; keep an old flavor in its place with \"retired\": true"
                return Warning(field: "menu.flavors[\(index)]", message: message)
            }
    }

    private mutating func readFlavors(_ fields: inout Fields, tax: TaxRules) {
        var names: Set<String> = []
        let listed: [Flavor]? = fields.list("flavors", count: 1...Self.mostFlavors) { [cakeCents] fields in
            let flavor = Flavor(&fields, usualCents: cakeCents, tax: tax)
            if Double(flavor.name)?.isFinite == true { fields.fault("name", .badFormat, "would be read as an index") }
            if !names.insert(flavor.name.lowercased()).inserted {
                fields.fault("name", .disagreement, "is listed twice")
            }
            return flavor
        }
        for index in flavors.indices { flavors[index].cakeCents = cakeCents }
        flavors = listed ?? flavors
    }

    private mutating func readExtras(_ fields: inout Fields) {
        var names: Set<String> = []
        extras =
            fields.list("extras", count: 0...Self.mostExtras) { fields in
                let name = fields.text("name", limit: 64, required: true) ?? ""
                if !names.insert(name.lowercased()).inserted { fields.fault("name", .disagreement, "is listed twice") }
                return Extra(name: name, cents: fields.cents("cents", required: true) ?? 0)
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

extension Menu.Flavor {
    fileprivate init(_ fields: inout Fields, usualCents: Int, tax: TaxRules) {
        self.init(
            name: fields.text("name", limit: 64, required: true) ?? "",
            cakeCents: fields.cents("cakeCents") ?? usualCents,
            surchargeCents: fields.cents("surchargeCents") ?? 0)
        description = fields.text("description", limit: 500)
        allergens = fields.texts("allergens", most: 30)
        season = fields.optional("season")
        isRetired = fields.optional("retired") ?? false
        taxClass = fields.taxClass("taxClass", among: tax)
        color = fields.text("color")?.lowercased()
        guard let given = color else { return }
        let digits = given.dropFirst()
        if given.first != "#" || ![3, 6].contains(digits.count) || !digits.allSatisfy({ $0.isASCII && $0.isHexDigit }) {
            fields.fault("color", .badFormat, "must be a color in hex, such as \"#9b1b30\"")
        } else if digits.count == 3 {
            color = "#" + digits.flatMap { [$0, $0] }
        }
    }
}
