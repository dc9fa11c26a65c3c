import CupcakeValues
import JSON

/// Reads one of an order's `items`.
struct ItemReader: ~Copyable {
    /// The members that only a custom item has.
    static let customKeys = ["unitCents", "taxClass"]
    /// Likewise for a product.
    static let productKeys = ["product", "choices"]

    private static let mostFaults = 5
    private static let keys =
        ["flavor", "name"] + OrderField.allCases.filter(\.isOfItem).map(\.description) + customKeys + productKeys
        + ["message", "allergens"]

    private var item = ItemForm()
    private var faults: [FieldFault] = []
    private let index: Int

    init(index: Int) { self.index = index }

    mutating func read(_ json: JSON, spellings: Spellings) {
        for member in json.members where member.value.kind != .null {
            do { try read(member.value, under: member.key, meaning: spellings[member.key]) } catch {
                add(error, under: member.key.string ?? "")
            }
        }
        refuseMembersOfOtherKinds()
    }

    /// Returns the item, and adds what was wrong with it to the order's lists.
    consuming func finish(faults all: inout [FieldFault], warnings: inout [Warning]) -> ItemForm {
        if !faults.isEmpty { all += faults }
        if let warning = item.clearedToppingsWarning(path: path) { warnings.append(warning) }
        return item
    }

    private var path: String { "items[\(index)]." }

    private mutating func read(_ value: JSON, under key: JSON, meaning: Spellings.Meaning?) throws(FieldFault) {
        switch meaning {
        case .skipped: _ = try readOwnMember(value, under: key.string ?? "")
        case .field(let field) where field.isOfItem: try item.read(value, as: field)
        case .field(.name): try OrderField.name.set(&item.name, to: OrderField.name.text(in: value, .usual))
        case .field, .wrapper, .address, .delivery:
            // A shop may have made `message` or `allergens` a name for one of the order's own fields.
            guard try !readOwnMember(value, under: key.string ?? "") else { return }
            try refuse(value, under: key.string ?? "", "belongs to the whole order; put it beside items")
        case nil:
            let key = key.string ?? ""
            guard try !readOwnMember(value, under: key) else { return }
            try refuse(
                value, under: key,
                "is not a field of an item; the nearest is \(Text.nearest(to: key, among: Self.keys))")
        }
    }

    /// Reads a member that a flat order does not have. False if the key is none of those.
    private mutating func readOwnMember(_ value: JSON, under key: String) throws(FieldFault) -> Bool {
        if Spellings.match(key, "unitCents") {
            guard let cents = Int(json: value), (0...Menu.largestTotalCents).contains(cents) else {
                let kind: FieldFault.Kind = value.kind == .number ? .outOfRange : .wrongType
                throw FieldFault("unitCents", kind, "must be a whole number from 0 to \(Menu.largestTotalCents)")
            }
            try Self.set(&item.unitCents, to: cents, named: "unitCents")
        } else if Spellings.match(key, "taxClass") {
            guard let taxClass = value.string else {
                throw FieldFault("taxClass", .wrongType, "must be \(String.expectation)")
            }
            try Self.set(&item.taxClass, to: taxClass, named: "taxClass")
        } else if Spellings.match(key, "product") {
            try Self.set(&item.product, to: Self.text(in: value, named: "product", limit: 200), named: "product")
        } else if Spellings.match(key, "message") {
            let message = try Self.text(in: value, named: "message", limit: Product.longestMessage)
            if !message.isEmpty { try Self.set(&item.message, to: message, named: "message") }
        } else if Spellings.match(key, "choices") {
            guard item.choices.isEmpty else { throw FieldFault(givenTwice: "choices") }
            item.choices = try Self.choices(in: value)
        } else if Spellings.match(key, "allergens") {
            guard item.allergens.isEmpty else { throw FieldFault(givenTwice: "allergens") }
            item.allergens = try Self.allergens(in: value)
        } else {
            return false
        }
        return true
    }

    private static func text(in value: JSON, named name: String, limit: Int) throws(FieldFault) -> String {
        guard let text = value.string else { throw FieldFault(name, .wrongType, "must be \(String.expectation)") }
        return try Text.cleaned(text, field: name, limit: limit)
    }

    private static func choices(in value: JSON) throws(FieldFault) -> [OrderItem.Choice] {
        guard let choices = [OrderItem.Choice](byOption: value), choices.count <= Product.mostOptions else {
            let example = #"{"Size": "8 inch"}"#
            throw FieldFault("choices", .wrongType, "must name a choice for each option, as in \(example)")
        }
        return try choices.map { choice throws(FieldFault) in
            OrderItem.Choice(
                option: try Text.cleaned(choice.option, field: "choices", limit: 200),
                name: try Text.cleaned(choice.name, field: "choices", limit: 200))
        }
    }

    private static func allergens(in value: JSON) throws(FieldFault) -> [String] {
        guard let names = value.array, names.count <= Allergens.mostInList else {
            throw FieldFault("allergens", .wrongType, "must be a list of at most \(Allergens.mostInList) names")
        }
        let cleaned = try names.map { name throws(FieldFault) in try text(in: name, named: "allergens", limit: 64) }
        return Allergens.distinct(cleaned.filter { !$0.isEmpty })
    }

    private static func set<Value: Equatable>(_ place: inout Value?, to value: Value, named name: String)
        throws(FieldFault)
    {
        guard place == nil || place == value else { throw FieldFault(givenTwice: name) }
        place = value
    }

    private func refuse(_ value: JSON, under key: String, _ message: @autoclosure () -> String) throws(FieldFault) {
        guard !value.asksForNothing, faults.count < Self.mostFaults else { return }
        throw FieldFault(Text.excerpt(key), .unknownField, message())
    }

    /// The menu decides what a flavor or a product is called, what it costs, how it is taxed and what it contains.
    private mutating func refuseMembersOfOtherKinds() {
        func refuse(_ isGiven: KeyValuePairs<String, Bool>, _ message: String) {
            for (key, isGiven) in isGiven where isGiven {
                faults.append(FieldFault(path + key, .disagreement, message))
            }
        }
        let hasCustomMember = item.name != nil || item.unitCents != nil || item.taxClass != nil
        if item.flavor != nil || item.product != nil, hasCustomMember || !item.allergens.isEmpty {
            refuse(
                [
                    "name": item.name != nil, "unitCents": item.unitCents != nil, "taxClass": item.taxClass != nil,
                    "allergens": !item.allergens.isEmpty,
                ], "is for a custom item; send either it or \(item.product == nil ? "flavor" : "product")")
        }
        if item.product == nil, item.message != nil || !item.choices.isEmpty {
            refuse(["choices": !item.choices.isEmpty, "message": item.message != nil], "is only for a product")
        }
        if item.product != nil { refuse(["flavor": item.flavor != nil], "cannot stand beside product; send one") }
    }

    private mutating func add(_ fault: FieldFault, under key: String) {
        let field = path + (fault.field == "type" && key != "type" ? "flavor" : fault.field)
        guard faults.count < Self.mostFaults, !faults.contains(where: { $0.field == field }) else { return }
        faults.append(FieldFault(field: field, code: fault.code, message: fault.message))
    }
}

extension ItemForm {
    /// Reads one of the fields that an item has.
    mutating func read(_ json: JSON, as field: OrderField) throws(FieldFault) {
        switch field.kind {
        case .flag(let flag):
            try field.set(&self[flag], to: field.value(in: json) as Bool)
        case .quantity:
            // A number that is not whole, or is huge, is read as -1. No menu allows that, so the fault names the range.
            try field.set(&quantity, to: json.kind == .number ? json.int ?? -1 : field.value(in: json) as Int)
        case .extras:
            try field.set(&statedExtras, to: Self.extras(in: json))
        default:
            try readFlavor(field.value(in: json))
        }
    }

    private mutating func readFlavor(_ choice: FlavorChoice) throws(FieldFault) {
        switch (flavor, choice) {
        case (.index, .name), (.name, .index): try OrderField.type.set(&flavorAgain, to: choice)
        case (.name(let first), .name(let second)) where first.lowercased() == second.lowercased(): break
        default: try OrderField.type.set(&flavor, to: choice)
        }
    }

    private static func extras(in json: JSON) throws(FieldFault) -> [String] {
        let names: [String] = try OrderField.extras.value(in: json)
        guard names.count <= mostExtras else {
            throw FieldFault("extras", .limitReached, "an item can have at most \(mostExtras) extras")
        }
        return try names.map { name throws(FieldFault) in try Text.cleaned(name, field: "extras", limit: 200) }
    }

    func clearedToppingsWarning(path: @autoclosure () -> String) -> Warning? {
        guard self[.specialRequest] == false, self[.frosting] == true || self[.sprinkles] == true else { return nil }
        let message = "is false, so frosting and sprinkles were left off; send true to have them"
        return Warning(field: path() + OrderField.specialRequestEnabled.description, message: message)
    }
}
