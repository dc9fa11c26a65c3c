import CupcakeCore
import JSON

/// Reads one of an order's `items`.
struct ItemReader: ~Copyable {
    private static let mostNotes = 5

    private(set) var item = ItemForm()
    private(set) var faults: [FieldFault] = []
    private(set) var warnings: [Warning] = []
    private let index: Int

    init(_ json: JSON, index: Int, spellings: Spellings) {
        self.index = index
        json.members.forEach { key, value in
            guard value.kind != .null else { return }
            do throws(FieldFault) { try read(value, under: key, meaning: spellings[key]) } catch {
                add(error, under: key)
            }
        }
        if item.flavor != nil, item.name != nil {
            faults.append(FieldFault(path + "name", .disagreement, "is for a custom item; send either it or flavor"))
        } else if item.flavor != nil {
            // An item may be sent back as a reply showed it, but the menu decides what a flavor costs.
            item.unitCents = nil
            item.taxClass = nil
        }
        if let warning = item.clearedToppingsWarning(path: path) { warnings.append(warning) }
    }

    private var path: String { "items[\(index)]." }

    private mutating func read(_ value: JSON, under key: JSON, meaning: Spellings.Meaning?) throws(FieldFault) {
        if case .field(let field) = meaning, field.isOfItem { return try item.read(value, as: field) }
        guard meaning != .skipped else { return }
        switch String(decoding: Spellings.plain(key.string ?? ""), as: UTF8.self) {
        case "extras": item.extras = try Self.extras(in: value)
        case "name": item.name = try OrderField.name.text(in: value, .usual)
        case "unitcents": item.unitCents = try Self.cents(in: value)
        case "taxclass": item.taxClass = try Self.value(String.self, in: value, named: "taxClass")
        case "totalcents", "discountcents": break
        default: try skip(value, under: Text.excerpt(key.string ?? ""))
        }
    }

    private mutating func skip(_ value: JSON, under name: String) throws(FieldFault) {
        guard value.bool != true else {
            throw FieldFault(
                name, .unknownField,
                "is not a known field, and may be a topping that would be missed; name the shop's own in extras")
        }
        if warnings.count < Self.mostNotes {
            warnings.append(Warning(field: path + name, message: "is not a known field and was skipped"))
        }
    }

    private mutating func add(_ fault: FieldFault, under key: JSON) {
        let field = path + (fault.field == "type" && key.string != "type" ? "flavor" : fault.field)
        guard faults.count < Self.mostNotes, !faults.contains(where: { $0.field == field }) else { return }
        faults.append(FieldFault(field: field, code: fault.code, message: fault.message))
    }

    private static func extras(in json: JSON) throws(FieldFault) -> [String] {
        let names = try value([String].self, in: json, named: "extras")
        guard names.count <= ItemForm.mostExtras else {
            throw FieldFault("extras", .limitReached, "an item can have at most \(ItemForm.mostExtras) extras")
        }
        return try names.map { name throws(FieldFault) in try Text.cleaned(name, field: "extras", limit: 200) }
    }

    private static func cents(in json: JSON) throws(FieldFault) -> Int {
        guard let cents = Int(json: json), (0...Menu.largestTotalCents).contains(cents) else {
            let kind: FieldFault.Kind = json.kind == .number ? .outOfRange : .wrongType
            throw FieldFault("unitCents", kind, "must be a whole number from 0 to \(Menu.largestTotalCents)")
        }
        return cents
    }

    private static func value<Value: JSONReadable>(_: Value.Type, in json: JSON, named name: String) throws(FieldFault)
        -> Value
    {
        guard let value = Value(json: json) else { throw FieldFault(name, .wrongType, "must be \(Value.expectation)") }
        return value
    }
}

extension ItemForm {
    /// Reads one of the fields that an item has.
    mutating func read(_ json: JSON, as field: OrderField) throws(FieldFault) {
        if case .flag(let flag) = field.kind {
            return try field.set(&self[flag], to: field.value(in: json) as Bool)
        }
        guard field == .type else {
            // A number that is not whole, or is huge, is read as -1. No menu allows that, so the fault names the range.
            return try field.set(&quantity, to: json.kind == .number ? json.int ?? -1 : field.value(in: json) as Int)
        }
        let choice: FlavorChoice = try field.value(in: json)
        switch (flavor, choice) {
        case (.index, .name), (.name, .index): try field.set(&flavorAgain, to: choice)
        case (.name(let first), .name(let second)) where first.lowercased() == second.lowercased(): break
        default: try field.set(&flavor, to: choice)
        }
    }

    func clearedToppingsWarning(path: @autoclosure () -> String) -> Warning? {
        guard self[.specialRequest] == false, self[.frosting] == true || self[.sprinkles] == true else { return nil }
        let message = "is false, so frosting and sprinkles were left off; send true to have them"
        return Warning(field: path() + OrderField.specialRequestEnabled.description, message: message)
    }
}
