import CupcakeValues
import JSON

/// Reads one request: first the members that any request may have, and then an operation's arguments.
package struct RequestReader: ~Copyable {
    package var fields: Fields
    package private(set) var header = ReplyHeader()
    package private(set) var identity = Identity()
    /// The `op`. A request without one is a bare order, to be placed.
    package private(set) var operationName: JSON?
    private let spellings: Spellings
    /// The member that holds an order's fields, if the operation has one.
    private var orderKey: StaticString?
    /// An amendment's handler refuses these. If the request has faults of its own, they are named together instead.
    private var faultsInChanges: [FieldFault] = []
    private var isFinished = false

    package init(_ json: JSON, spellings: Spellings) {
        fields = Fields(json)
        self.spellings = spellings
        let id = fields.raw("requestId")
        header.id = ReplyHeader.id(id)
        if let id, header.id == nil {
            let kind: FieldFault.Kind = id.kind == .string ? .tooLong : .wrongType
            fields.fault("requestId", kind, "must be a number, or text of at most \(Request.longestKey) bytes")
        }
        operationName = fields.raw("op")
        identity = Identity(&fields, isBareOrder: operationName == nil)
    }

    /// Reads an operation's arguments. Nil if the request has faults, which are then in `fields`.
    package mutating func read<Asked: Operation>(_: Asked.Type) -> Asked? {
        let operation = Asked(&self)
        if !isFinished { finish() }
        guard !fields.faults.isEmpty else { return operation }
        fields.faults += faultsInChanges
        return nil
    }

    /// Refuses the members that the operation has not asked for. A request without `op` is an order, so
    /// `OrderReader` does that for it.
    private mutating func finish() {
        isFinished = true
        guard operationName != nil else { return }
        fields.refuseUnusedMembers { [orderKey, spellings] name in
            guard let orderKey, case .field = spellings[name] else { return nil }
            return "is a field of the order; put it inside \(orderKey)"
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
    ///
    /// Read it last. The request's other faults become the order's, so that one refusal names them together with the
    /// shop's rules that the order breaks.
    mutating func order() -> OrderArgument? {
        let isBare = operationName == nil
        guard let json = isBare ? fields.json : object("order", holding: "the order") else { return nil }
        finish()
        var form = form(in: json, requestKeys: isBare ? Request.keysBesideBareOrder : [])
        form.faults += exchange(&fields.faults, with: [])
        return OrderArgument(json, form: form)
    }

    /// An amendment's `changes`.
    mutating func changes() -> OrderArgument? {
        guard let json = object("changes", holding: "the fields to change") else { return nil }
        let form = form(in: json, requestKeys: [])
        faultsInChanges = form.faults
        return OrderArgument(json, form: form)
    }

    private mutating func object(_ key: StaticString, holding content: String) -> JSON? {
        orderKey = key
        let json = fields.raw(key)
        if json?.kind == .object { return json }
        fields.fault("\(key)", json == nil ? .required : .wrongType, "must be an object with \(content)")
        return nil
    }

    private mutating func form(in json: JSON, requestKeys: [String]) -> OrderForm {
        let (form, warnings) = OrderReader.read(json, spellings: spellings, requestKeys: requestKeys)
        header.warnings += warnings
        return form
    }
}
