import CupcakeCore
import JSON

/// Reads one request: first the members that any request may have, and then an operation's arguments.
package struct RequestReader: ~Copyable {
    package var fields: Fields
    package private(set) var header = ReplyHeader()
    package private(set) var onBehalfOf: String?
    /// The `op`. A request without one is a bare order, to be placed.
    package private(set) var operationName: JSON?
    let spellings: Spellings

    package init(_ json: JSON, spellings: Spellings) {
        fields = Fields(json)
        self.spellings = spellings
        let id = fields.raw("requestId")
        header.id = ReplyHeader.id(id)
        if let id, header.id == nil {
            let kind: FieldFault.Kind = id.kind == .string ? .tooLong : .wrongType
            fields.fault("requestId", kind, "must be a number, or text of at most \(Request.longestKey) bytes")
        }
        onBehalfOf = fields.name("onBehalfOf")
        operationName = fields.raw("op")
    }

    /// Warns of the members that the operation did not ask for.
    package mutating func warnOfUnusedKeys() {
        if operationName != nil { warn(ofUnusedKeysIn: fields) }
    }

    mutating func warn(ofUnusedKeysIn fields: Fields) {
        for key in fields.unknownKeys() {
            let hint = Text.suggestion(for: key, among: fields.knownKeys)
            let message = "is not used by \(operationName?.string ?? "") and was skipped\(hint)"
            header.warnings.append(Warning(field: key, message: message))
        }
    }

    /// The `key` that makes a retry harmless.
    mutating func key() -> String? {
        guard let key: String = fields.optional("key") else { return nil }
        if key.isEmpty { fields.fault("key", .required, "must not be empty; send a random one, or none") }
        if key.utf8.count > Request.longestKey {
            fields.fault("key", .tooLong, "must be at most \(Request.longestKey) bytes")
        }
        return key
    }

    /// The order to quote or place: the member `order`, or the whole of a request that has no `op`.
    mutating func order() -> OrderArgument? {
        guard operationName != nil else { return read(order: fields.json, requestKeys: Request.keysBesideBareOrder) }
        guard let order = fields.raw("order"), order.kind == .object else {
            fields.fault(
                "order", fields.json["order"] == nil ? .required : .wrongType, "must be the order, as an object")
            return nil
        }
        for (key, value) in fields.json.members where value.bool == true {
            guard case .field(let field) = spellings[key], !field.isLater else { continue }
            fields.fault(key.string.map(Text.excerpt) ?? "", .unknownField, "would be missed here; put it inside order")
        }
        return read(order: order, requestKeys: [])
    }

    /// An amendment's `changes`.
    mutating func changes() -> OrderArgument? {
        guard let changes = fields.raw("changes"), changes.kind == .object else {
            let kind: FieldFault.Kind = fields.json["changes"] == nil ? .required : .wrongType
            fields.fault("changes", kind, "must be an object with the fields to change")
            return nil
        }
        return read(order: changes, requestKeys: [], isStrict: true)
    }

    /// A flag that version 1.0 skipped. Any value but true or false is still skipped, and so warned of as unused.
    mutating func laterFlag(_ key: StaticString) -> Bool {
        fields.json[key]?.bool != nil && fields.raw(key)?.bool == true
    }

    private mutating func read(order: JSON, requestKeys: [String], isStrict: Bool = false) -> OrderArgument {
        let (form, warnings) = OrderReader.read(
            order, spellings: spellings, requestKeys: requestKeys, isStrict: isStrict)
        if !warnings.isEmpty { header.warnings += warnings }
        return OrderArgument(order, form: form)
    }
}

/// An order in a request, or the changes to one. The client passes an app's JSON on as it is, and the daemon reads a form from it.
///
/// It is a class because a form is large, and would be copied at each step of the way to its handler.
package final class OrderArgument: Sendable {
    package let json: JSON
    /// Empty on the client's side.
    package let form: OrderForm

    package init(_ json: JSON, form: consuming OrderForm = OrderForm()) {
        self.json = json
        self.form = form
    }

    package func changing(_ edit: (inout OrderForm) -> Void) -> OrderArgument {
        var changed = form
        edit(&changed)
        return OrderArgument(json, form: changed)
    }

    func write(_ name: StaticString, to writer: inout JSONWriter) {
        writer.key(name)
        writer.value(encoded: Array(json.source))
    }
}
