import CupcakeValues
import JSON

/// Reads one of an order's `items`.
struct ItemReader {
    /// The members that only a custom item has.
    static let customKeys = ["unitCents", "taxClass"]

    private static let mostFaults = 5
    private static let keys =
        ["flavor", "name"] + OrderField.allCases.filter(\.isOfItem).map(\.description) + customKeys

    private(set) var item = ItemForm()
    private(set) var faults: [FieldFault] = []
    private let index: Int

    init(_ json: JSON, index: Int, spellings: Spellings) {
        self.index = index
        for member in json.members where member.value.kind != .null {
            do { try read(member.value, under: member.key, meaning: spellings[member.key]) } catch {
                add(error, under: member.key.string ?? "")
            }
        }
        if item.flavor != nil { refuseCustomMembers() }
    }

    var path: String { "items[\(index)]." }

    private mutating func read(_ value: JSON, under key: JSON, meaning: Spellings.Meaning?) throws(FieldFault) {
        switch meaning {
        case .skipped: break
        case .field(let field) where field.isOfItem: try item.read(value, as: field)
        case .field(.name): try OrderField.name.set(&item.name, to: OrderField.name.text(in: value, .usual))
        case .field, .wrapper, .address, .delivery:
            try refuse(value, under: key.string ?? "", "belongs to the whole order; put it beside items")
        case nil: try readCustomMember(value, under: key.string ?? "")
        }
    }

    private mutating func readCustomMember(_ value: JSON, under key: String) throws(FieldFault) {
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
        } else {
            try refuse(
                value, under: key,
                "is not a field of an item; the nearest is \(Text.nearest(to: key, among: Self.keys))")
        }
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

    /// The menu decides what a flavor is called, what it costs and how it is taxed.
    private mutating func refuseCustomMembers() {
        let isGiven: KeyValuePairs = [
            "name": item.name != nil, "unitCents": item.unitCents != nil, "taxClass": item.taxClass != nil,
        ]
        for (key, isGiven) in isGiven where isGiven {
            faults.append(FieldFault(path + key, .disagreement, "is for a custom item; send either it or flavor"))
        }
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
