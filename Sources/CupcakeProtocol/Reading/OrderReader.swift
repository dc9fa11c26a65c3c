import CupcakeValues
import JSON

/// Reads an order, or the changes to one, in any of the shapes that apps send. Whatever it cannot use is a fault.
package struct OrderReader: ~Copyable {
    private static let keys = OrderField.allCases.flatMap { [$0.description] + $0.definition.synonyms }
    /// Members of a request that people put inside its order by mistake.
    private static let misplacedKeys =
        Request.keysBesideBareOrder + ["op", "override", "backdated", "imported", "preview", "revision", "walkIn"]

    private let spellings: Spellings
    private var form = OrderForm()
    private var warnings: [Warning] = []
    private var unknownKeyCount = 0

    /// `requestKeys` are the top-level keys that belong to the request rather than to the order.
    package static func read(_ json: JSON, spellings: Spellings, requestKeys: [String] = [])
        -> (form: OrderForm, warnings: [Warning])
    {
        var reader = OrderReader(spellings: spellings)
        reader.readOutermost(json, requestKeys: requestKeys)
        if reader.form.items != nil {
            reader.refuseFlatCakes()
        } else if let warning = reader.form.cakes.clearedToppingsWarning(path: "") {
            reader.warnings.append(warning)
        }
        return (exchange(&reader.form, with: OrderForm()), reader.warnings)
    }

    private mutating func readOutermost(_ json: JSON, requestKeys: [String]) {
        let wrapper = json.members.first { $0.value.kind == .object && spellings[$0.key] == .wrapper }
        for member in json.members where member.value.kind != .null {
            let key = member.key
            if requestKeys.contains(where: { $0 == key.string }) { continue }
            if wrapper == nil {
                read(member.value, under: key)
            } else if member.key.range == wrapper?.key.range {
                readOutermost(member.value, requestKeys: [])
            } else if spellings[key] != .skipped {
                refuse(member.value, under: key) { _ in
                    "cannot stand beside the wrapped order; move it inside, or name the request with op"
                }
            }
        }
    }

    private mutating func refuseFlatCakes() {
        for field in form.cakes.statedFields {
            add(FieldFault(field.description, .disagreement, "cannot stand beside items; put it in each item"))
        }
    }

    private mutating func read(_ value: JSON, under key: JSON) {
        switch spellings[key] {
        case .field(let field):
            read(value, as: field)
        case .address where value.kind == .object, .delivery where value.kind == .object:
            for member in value.members where member.value.kind != .null {
                read(member.value, under: member.key)
            }
        case .address:
            read(value, as: .streetAddress)
        case .delivery:
            add(FieldFault("delivery", .wrongType, "must be the address in { }; to choose delivery, send handover"))
        case .wrapper:
            refuse(value, under: key) { _ in "must be the whole order in { }, with nothing beside it" }
        case .skipped:
            break
        case nil:
            refuse(value, under: key, advice: Self.advice)
        }
    }

    private static func advice(forUnknown name: String) -> String {
        if misplacedKeys.contains(where: { Spellings.match(name, $0) }) {
            return "belongs to the request; put it beside op, or over HTTP in the query (a key in Idempotency-Key)"
        }
        if ItemReader.customKeys.contains(where: { Spellings.match(name, $0) }) {
            return "belongs to a custom item; put it in one of items"
        }
        if ItemReader.productKeys.contains(where: { Spellings.match(name, $0) }) {
            return "belongs to an item; put it in one of items"
        }
        return "is not a field of an order; the nearest is \(Text.nearest(to: name, among: keys))"
    }

    private mutating func refuse(_ value: JSON, under key: JSON, advice: (String) -> String) {
        let name = key.string ?? ""
        // Apps give their models an `id` to be `Identifiable`. It asks nothing of the shop.
        guard !value.asksForNothing, !Spellings.match(name, "id"), unknownKeyCount < Fields.mostUnknownKeys else {
            return
        }
        unknownKeyCount += 1
        add(FieldFault(Text.excerpt(name), .unknownField, advice(name)))
    }

    private mutating func add(_ fault: FieldFault) {
        if !form.faults.contains(where: { $0.field == fault.field }) { form.faults.append(fault) }
    }

    private mutating func read(_ json: JSON, as field: OrderField) {
        do {
            switch field.kind {
            case .flavor, .quantity, .flag, .extras: try form.cakes.read(json, as: field)
            case .items: try readItems(json)
            case .text(let rule): try readText(json, as: field, rule)
            case .day: try field.set(&form.dueDate, to: valueUnlessBlank(json, field) as Day?)
            case .handover: try field.set(&form.handover, to: valueUnlessBlank(json, field) as Handover?)
            case .slot: try field.set(&form.slot, to: valueUnlessBlank(json, field) as TimeOfDay?)
            case .discount: try field.set(&form.discount, to: valueUnlessBlank(json, field) as Discount?)
            }
        } catch { add(error) }
    }

    private mutating func valueUnlessBlank<Value: JSONReadable>(_ json: JSON, _ field: OrderField) throws(FieldFault)
        -> Value?
    {
        guard json.kind != .string || !json.withUTF8(\.isEmpty) else {
            form.cleared.append(field)
            return nil
        }
        return try field.value(in: json) as Value
    }

    private mutating func readText(_ json: JSON, as field: OrderField, _ rule: OrderField.TextRule) throws(FieldFault) {
        // Most text needs no cleaning, and goes from the request to the order without becoming a string.
        if rule.style == .line || rule.style == .code, json.kind == .string, !form.customer.has(field),
            json.withUTF8({ !$0.isEmpty && Text.isClean($0, limit: rule.limit) })
        {
            return json.withUTF8 { form.customer.set(field, utf8: $0) }
        }
        guard let text = try field.text(in: json, rule) else { return form.cleared.append(field) }
        guard form.customer[field] ?? text == text else { throw FieldFault(givenTwice: field.description) }
        form.customer[field] = text
    }

    private mutating func readItems(_ json: JSON) throws(FieldFault) {
        guard let elements = json.array, !elements.isEmpty, elements.allSatisfy({ $0.kind == .object }) else {
            throw FieldFault(
                "items", .wrongType, #"must be a list of items, such as [{"flavor": "Vanilla", "quantity": 6}]"#)
        }
        guard form.items == nil else { throw FieldFault(givenTwice: "items") }
        if elements.count > OrderForm.mostItems {
            form.faults.append(
                FieldFault("items", .limitReached, "an order can have at most \(OrderForm.mostItems) items"))
        }
        form.items = (0..<min(elements.count, OrderForm.mostItems)).map { index in
            var reader = ItemReader(index: index)
            reader.read(elements[index], spellings: spellings)
            return reader.finish(faults: &form.faults, warnings: &warnings)
        }
    }
}
