import CupcakeCore
import JSON

/// Reads an order in any of the shapes that apps send.
package struct OrderReader: ~Copyable {
    /// A request can hold thousands of unknown keys; its reply names only so many.
    static let mostUnknownKeys = 20

    private let spellings: Spellings
    /// Whether the object is an amendment's changes, where nothing may be skipped.
    private let isStrict: Bool
    private var form = OrderForm()
    private var warnings: [Warning] = []
    /// The faults in fields that version 1.0 skipped. In a flat order they are only warnings.
    private var laterFaults: [FieldFault] = []

    /// `requestKeys` are the top-level keys that belong to the request rather than to the order.
    package static func read(_ json: JSON, spellings: Spellings, requestKeys: [String] = [], isStrict: Bool = false)
        -> (form: OrderForm, warnings: [Warning])
    {
        var reader = OrderReader(spellings: spellings, isStrict: isStrict)
        reader.readOutermost(json, requestKeys: requestKeys)
        reader.finish()
        return (exchange(&reader.form, with: OrderForm()), reader.warnings)
    }

    private mutating func readOutermost(_ json: JSON, requestKeys: [String]) {
        let wrapper = json.members.first { $0.value.kind == .object && spellings[$0.key] == .wrapper }?.key.range
        json.members.forEach { key, value in
            guard value.kind != .null, requestKeys.isEmpty || !requestKeys.contains(key.string ?? "") else { return }
            if wrapper == nil {
                read(value, under: key)
            } else if key.range == wrapper {
                readOutermost(value, requestKeys: [])
            } else if spellings[key] != .skipped {
                fault(key, "cannot stand beside the wrapped order; move it inside, or name the request with op")
            }
        }
    }

    private mutating func finish() {
        if form.items != nil, !form.faults.isEmpty {
            let cakeFields = OrderField.allCases.filter(\.isOfItem).map(\.description)
            form.faults.removeAll { cakeFields.contains($0.field) }
        } else if form.items == nil, let warning = form.cakes.clearedToppingsWarning(path: "") {
            warnings.append(warning)
        }
        guard !laterFaults.isEmpty else { return }
        if isStrict || form.items != nil {
            form.faults += laterFaults
        } else {
            warnings += laterFaults.map { Warning(field: $0.field, message: "was skipped, because it \($0.message)") }
        }
    }

    private mutating func read(_ value: JSON, under key: JSON) {
        switch spellings[key] {
        case .field(let field):
            read(value, as: field)
        case .address where value.kind == .object, .delivery where value.kind == .object:
            for member in value.members where member.value.kind != .null { read(member.value, under: member.key) }
        case .address:
            read(value, as: .streetAddress)
        case .skipped:
            break
        case .wrapper, .delivery, nil:
            skip(value, underUnknown: key)
        }
    }

    private mutating func skip(_ value: JSON, underUnknown key: JSON) {
        let name = Text.excerpt(key.string ?? "")
        let fields = OrderField.allCases.map(\.description)
        if isStrict || value.bool == true, form.faults.count < Self.mostUnknownKeys {
            let nearest = Text.ranked(fields, near: name).first?.text ?? ""
            let danger = isStrict ? "" : ", and may be a topping that would be missed"
            fault(key, "is not a known field\(danger); the nearest is \(nearest)")
        } else if warnings.count < Self.mostUnknownKeys {
            let hint =
                Request.keysBesideBareOrder.contains(name)
                ? "; put it beside the order, or over HTTP send Idempotency-Key or ?expectedTotalCents="
                : Text.suggestion(for: name, among: fields)
            warnings.append(Warning(field: name, message: "is not a known field and was skipped\(hint)"))
        }
    }

    private mutating func fault(_ key: JSON, _ message: String) {
        guard form.faults.count < Self.mostUnknownKeys else { return }
        form.faults.append(FieldFault(Text.excerpt(key.string ?? ""), .unknownField, message))
    }

    private mutating func read(_ json: JSON, as field: OrderField) {
        do {
            switch field.kind {
            case .flavor, .quantity, .flag: try form.cakes.read(json, as: field)
            case .items: try readItems(json)
            case .text(let rule): try readText(json, as: field, rule)
            case .day: try field.set(&form.dueDate, to: valueUnlessBlank(json, field) as Day?)
            case .handover: try field.set(&form.handover, to: valueUnlessBlank(json, field) as Handover?)
            case .slot: try field.set(&form.slot, to: valueUnlessBlank(json, field) as TimeOfDay?)
            case .discount: try field.set(&form.discount, to: valueUnlessBlank(json, field) as Discount?)
            }
        } catch {
            guard !(form.faults + laterFaults).contains(where: { $0.field == error.field }) else { return }
            if field.isLater { laterFaults.append(error) } else { form.faults.append(error) }
        }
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
        // Most text needs no cleaning, and goes straight from the request's bytes.
        let isTakenAsGiven =
            json.kind == .string && !rule.hasShape && !form.customer.has(field)
            && json.withUTF8 { text in
                guard !text.isEmpty, Text.isClean(text, limit: rule.limit) else { return false }
                form.customer.set(field, utf8: text)
                return true
            }
        guard !isTakenAsGiven else { return }
        guard let text = try field.text(in: json, rule) else { return form.cleared.append(field) }
        guard form.customer[field] ?? text == text else { throw field.disagreement }
        form.customer[field] = text
    }

    private mutating func readItems(_ json: JSON) throws(FieldFault) {
        guard let elements = json.array, !elements.isEmpty, elements.allSatisfy({ $0.kind == .object }) else {
            throw FieldFault(
                "items", .wrongType, #"must be a list of items, such as [{"flavor": "Vanilla", "quantity": 6}]"#)
        }
        guard form.items == nil else { throw OrderField.items.disagreement }
        if elements.count > OrderForm.mostItems {
            form.faults.append(
                FieldFault("items", .limitReached, "an order can have at most \(OrderForm.mostItems) items"))
        }
        form.items = elements.prefix(OrderForm.mostItems).enumerated().map { index, element in
            let reader = ItemReader(element, index: index, spellings: spellings)
            form.faults += reader.faults
            if warnings.count < Self.mostUnknownKeys { warnings += reader.warnings }
            return reader.item
        }
    }
}
