import CupcakeCore
import JSON

/// What a reply needs to know of its request.
package struct Request: Sendable {
    package static let largestSize = 64 << 10
    package static let largestPage = 1000
    package static let tooLarge = Refusal(.tooLarge, "the request is over \(largestSize) bytes; send less")
    /// The keys of a bare order that belong to the request.
    package static let envelope = ["key", "requestId", "onBehalfOf", "expectedTotalCents"]
    private static let longestKey = 255

    /// The `requestId` as it was written.
    package private(set) var id: [UInt8]?
    package private(set) var onBehalfOf: String?
    /// Nil if the request was refused before its operation was known.
    package private(set) var operation: Operation?
    package private(set) var warnings: [Warning] = []

    /// Never fails: what cannot be read becomes the refusal to send back.
    package static func read(_ bytes: [UInt8], spellings: Spellings) -> (Request, Result<Command, Refusal>) {
        var request = Request()
        let command = Result { () throws(Refusal) in try request.command(in: bytes, spellings) }
        return (request, command)
    }

    /// The reply that says `ok`, with the members that `body` writes.
    package func reply(into writer: inout JSONWriter, _ body: (inout JSONWriter) -> Void) {
        writer.object { writer in
            begin(&writer, ok: true)
            body(&writer)
        }
    }

    package func refuse(_ refusal: Refusal, into writer: inout JSONWriter) {
        writer.object { writer in
            begin(&writer, ok: false)
            writer.object("error", refusal.writeMembers)
        }
    }

    private func begin(_ writer: inout JSONWriter, ok: Bool) {
        writer.member("ok", ok)
        if let id {
            writer.key("requestId")
            writer.value(encoded: id)
        }
        guard !warnings.isEmpty else { return }
        writer.array("warnings", warnings) { writer, warning in
            writer.object {
                $0.member("field", warning.field)
                $0.member("message", warning.message)
            }
        }
    }

    // MARK: Reading

    private mutating func command(in bytes: [UInt8], _ spellings: Spellings) throws(Refusal) -> Command {
        // Even a request that is too large gets its id back, so that its caller can tell which it was.
        if bytes.count > Self.largestSize { id = Self.id((try? JSON(parsing: bytes))?["requestId"]) }
        var fields = Fields(try Self.object(in: bytes))
        let given = fields.raw("requestId")
        id = Self.id(given)
        if let given, id == nil {
            let kind: FieldFault.Kind = given.kind == .string ? .tooLong : .wrongType
            fields.fault("requestId", kind, "must be a number, or text of at most \(Self.longestKey) bytes")
        }
        onBehalfOf = fields.name("onBehalfOf")
        var command: Command?
        if let name = fields.raw("op") {
            guard let operation = Operation(name: name) else { throw Self.unknown(name) }
            self.operation = operation
            command = arguments(of: operation, &fields, spellings)
            warn(ofUnknownKeysIn: fields)
        } else {
            operation = .orderPlace
            command = placement(of: fields.json, envelope: Self.envelope, .order, &fields, spellings)
        }
        guard let command, fields.faults.isEmpty else { throw Refusal(faults: fields.faults) }
        return command
    }

    private mutating func warn(ofUnknownKeysIn fields: Fields) {
        for key in fields.unknownKeys() {
            let hint = Text.suggestion(for: key, among: fields.knownKeys)
            warnings.append(
                Warning(field: key, message: "is not used by \(operation?.rawValue ?? "") and was skipped\(hint)"))
        }
    }

    /// The JSON object in a message.
    package static func object(in bytes: [UInt8]) throws(Refusal) -> JSON {
        guard bytes.count <= largestSize else { throw tooLarge }
        let json: JSON
        do { json = try JSON(parsing: bytes) } catch {
            throw Refusal(
                error.problem == .tooDeep ? .tooLarge : .malformed, "the request is not usable JSON: \(error)")
        }
        guard json.kind == .object else {
            throw Refusal(.malformed, "the request must be a JSON object: expected { at byte \(json.range.lowerBound)")
        }
        return json
    }

    private static func id(_ given: JSON?) -> [UInt8]? {
        guard let given, given.kind == .string || given.kind == .number, given.withUTF8(\.count) <= longestKey
        else { return nil }
        return Array(given.source)
    }

    private static func unknown(_ name: JSON) -> Refusal {
        let text = Text.excerpt(name.string ?? String(decoding: name.source, as: UTF8.self))
        let names = Operation.allCases.map(\.rawValue)
        let hint = Text.suggestion(for: text, among: names)
        let wayForward = hint.isEmpty ? "; use one of \(names.joined(separator: ", "))" : hint
        return Refusal(.unknownOperation, "there is no operation \"\(text)\"\(wayForward)")
    }

    private mutating func arguments(of operation: Operation, _ fields: inout Fields, _ spellings: Spellings) -> Command?
    {
        switch operation {
        case .hello: return .hello
        case .status: return .status
        case .reload: return .reload
        case .menuGet: return .menu
        case .menuSoldOut:
            return both(fields.required("flavor"), fields.required("soldOut")).map(Command.soldOut)
        case .orderQuote, .orderPlace:
            let isBackdated = fields.optional("backdated") == true
            guard let order = fields.raw("order"), order.kind == .object else {
                fields.fault(
                    "order", fields.json["order"] == nil ? .required : .wrongType, "must be the order, as an object")
                return nil
            }
            for (key, value) in fields.json.members where value.bool == true {
                guard case .field = spellings[key] else { continue }
                fields.fault(
                    key.string.map(Text.excerpt) ?? "", .unknownField, "would be missed here; put it inside order")
            }
            guard case .orderQuote = operation else {
                return placement(of: order, envelope: [], isBackdated ? .backdatedOrder : .order, &fields, spellings)
            }
            // A quote for a backdated order is a rehearsal of placing it, so it takes the address too.
            let isComplete = fields.optional("complete") == true
            let (form, warnings) = OrderReader.read(order, spellings: spellings)
            self.warnings = warnings
            return .quote(form, isBackdated ? .backdatedOrder : isComplete ? .order : .quote)
        case .orderGet: return fields.required("order").map(Command.order)
        case .orderErase: return fields.required("order").map(Command.erase)
        case .orderUpdate: return both(fields.required("order"), fields.required("status")).map(Command.update)
        case .orderList: return Self.list(&fields)
        case .kitchenClaim:
            return .claim(
                leaseSeconds: fields.number("leaseSeconds", in: 1...86400) ?? 900,
                waitSeconds: fields.number("waitSeconds", in: 0...3600) ?? 0, key: Self.key(&fields))
        case .kitchenExtend: return Self.lease(&fields, end: nil)
        case .kitchenRelease: return Self.lease(&fields, end: .released)
        case .kitchenFinish: return Self.lease(&fields, end: .finished)
        case .reportGet: return .report(since: fields.optional("since"), until: fields.optional("until"))
        case .resortsList:
            return .resorts(
                ResortFilter(
                    search: fields.text("search"), country: fields.text("country"), size: fields.optional("size"),
                    price: fields.optional("price"), facility: fields.text("facility"),
                    sort: fields.optional("sort") ?? .catalog))
        case .resortsGet: return fields.required("resort").map(Command.resort)
        case .favoritesGet: return .favorites(user: fields.name("user"))
        case .favoritesAdd, .favoritesRemove:
            let user = fields.name("user")
            return fields.required("resort").map {
                .favorite(user: user, resort: $0, isFavorite: operation == .favoritesAdd)
            }
        case .sandwichesGet: return .sandwiches
        case .sandwichesPut: return sandwich(&fields).map { .sandwich(.put($0)) }
        case .sandwichesMove:
            let before: String? = fields.optional("before")
            return fields.required("sandwich").map { .sandwich(.moved(id: $0, before: before)) }
        case .sandwichesRemove: return fields.required("sandwich").map { .sandwich(.removed(id: $0)) }
        }
    }

    private mutating func placement(
        of order: JSON, envelope: [String], _ purpose: OrderCheck.Purpose, _ fields: inout Fields,
        _ spellings: Spellings
    ) -> Command {
        let key = Self.key(&fields)
        let expected: Int? = fields.optional("expectedTotalCents")
        var (form, warnings) = OrderReader.read(order, spellings: spellings, envelope: envelope)
        self.warnings = warnings
        // The request's faults join the order's, so that one reply lists them all.
        if !fields.faults.isEmpty { form.faults += fields.faults }
        if !fields.faults.contains(where: { $0.field == "onBehalfOf" }) { fields.faults = [] }
        return .place(form, purpose, key: key, expectedTotalCents: expected)
    }

    private static func key(_ fields: inout Fields) -> String? {
        guard let key: String = fields.optional("key") else { return nil }
        if key.isEmpty { fields.fault("key", .required, "must not be empty; send a random one, or none") }
        if key.utf8.count > longestKey { fields.fault("key", .tooLong, "must be at most \(longestKey) bytes") }
        return key
    }

    private static func list(_ fields: inout Fields) -> Command {
        let statuses: [OrderStatus]? =
            fields.json["status"]?.kind == .array ? fields.optional("status") : fields.optional("status").map { [$0] }
        let filter = OrderFilter(
            statuses: OrderStatus.allCases.filter { statuses?.contains($0) == true }, since: fields.optional("since"),
            until: fields.optional("until"), dueDate: fields.optional("dueDate"), search: fields.text("search"))
        return .list(
            filter, after: fields.number("after", in: 0...Int.max) ?? 0,
            limit: fields.number("limit", in: 1...largestPage) ?? 100)
    }

    private static func lease(_ fields: inout Fields, end: LeaseEnd?) -> Command? {
        let token = fields.json["lease"].flatMap(Token.init(json:))
        return both(fields.required("order"), fields.required("lease", as: String.self)).map {
            .lease($0.0, token, end)
        }
    }

    private mutating func sandwich(_ fields: inout Fields) -> Sandwich? {
        guard let json = fields.raw("sandwich"), json.kind == .object else {
            fields.fault("sandwich", .required, "is required: an object with id, name and ingredientCount")
            return nil
        }
        var inner = Fields(json)
        defer {
            fields.faults += inner.faults
            warn(ofUnknownKeysIn: inner)
        }
        return Sandwich(
            id: inner.name("id", required: true) ?? "", name: inner.text("name", required: true) ?? "",
            ingredientCount: inner.number("ingredientCount", in: Sandwich.ingredientCounts, required: true) ?? 0,
            isSpicy: inner.optional("isSpicy") ?? false)
    }
}

/// Both values or neither. Unlike `guard let`, it reads the second even when the first is missing.
private func both<First, Second>(_ first: First?, _ second: Second?) -> (First, Second)? {
    guard let first, let second else { return nil }
    return (first, second)
}
