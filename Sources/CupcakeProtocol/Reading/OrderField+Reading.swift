import CupcakeValues
import JSON

/// Reading one field's value, with the fault that names the field.
extension OrderField {
    /// Whether an item has it, and so a flat order.
    package var isOfItem: Bool {
        switch kind {
        case .flavor, .quantity, .flag, .extras: true
        case .day, .items, .handover, .slot, .discount, .text: false
        }
    }

    /// Sets a value that may have been given already, under another spelling.
    func set<Value: Equatable>(_ place: inout Value?, to value: Value?) throws(FieldFault) {
        guard let value else { return }
        guard place == nil || place == value else { throw FieldFault(givenTwice: description) }
        place = value
    }

    func value<Value: JSONReadable>(in json: JSON) throws(FieldFault) -> Value {
        if let value = Value(json: json) { return value }
        let kind: FieldFault.Kind =
            switch (self, json.kind) {
            case (.dueDate, .string), (.slot, .string): .badFormat
            case (.handover, .string): .unknownValue
            case (.discount, .object): .outOfRange
            default: .wrongType
            }
        throw FieldFault(description, kind, "must be \(Value.expectation)")
    }

    /// Nil for blank text.
    func text(in json: JSON, _ rule: TextRule) throws(FieldFault) -> String? {
        let digits = rule.style == .code || rule.style == .phone ? json.int.flatMap { $0 >= 0 ? String($0) : nil } : nil
        guard let given = digits ?? json.string else { return try value(in: json) as String }
        let text = try Text.cleaned(
            given, field: description, limit: rule.limit, keepingLineBreaks: rule.style == .lines)
        guard !text.isEmpty else { return nil }
        switch rule.style {
        case .capitals:
            return text.uppercased()
        case .phone where text.utf8.count(where: \.isDigit) < 3 && text.count(where: \.isNumber) < 3:
            throw FieldFault(description, .badFormat, "must be a phone number, such as +44 7700 900123")
        case .email where EmailAddress(text) == nil:
            throw FieldFault(description, .badFormat, "must be \(EmailAddress.expectation)")
        case .line, .lines, .code, .phone, .email:
            return text
        }
    }
}

extension FieldFault {
    /// For a field that came under two spellings.
    init(givenTwice field: String) { self.init(field, .disagreement, "is given twice with different values; send one") }
}
