import CupcakeClient
import CupcakeProtocol
import HTTP
import JSON

/// The arguments that an HTTP request gives in its path, its query, its body and its `Idempotency-Key`.
///
/// Only the place of each argument is checked here. Its value is for the operation's own reader to judge.
struct RouteInput: Sendable {
    /// The members that say who is asking. They are refused even when null, since their sender relies on them.
    private static let identityNames = Identity.keys

    /// The query's parameters as an object.
    let query: JSON
    /// An object. It is empty if the route takes no body.
    let body: JSON
    /// The key from the `Idempotency-Key` header.
    let givenKey: String?
    private let route: Route
    private let pathParameter: String?
    /// A request without a key gets a random one, so that the gateway's own retries do nothing twice.
    private let key: String?

    /// Throws unless the body is a JSON object, and everything in it and in the query is in its right place.
    init(_ request: HTTPRequest, body bytes: [UInt8], for route: Route) throws(ErrorResponse) {
        self.route = route
        pathParameter = route.parameter(in: request.path)
        givenKey = request.headers["idempotency-key"].map(Self.unquoted)
        key = route.takesKey ? givenKey ?? randomKey() : nil
        var faults: [FieldFault]
        do {
            body = try Self.object(in: bytes, for: route)
            (query, faults) = try Query.read(request.query, for: route)
        } catch { throw ErrorResponse(error) }
        for (name, value) in body.members where faults.count < Fields.mostUnknownKeys {
            let name = name.string ?? ""
            guard let place = rightPlace(of: name), Self.identityNames.contains(name) || !asksForNothing(name, value)
            else { continue }
            faults.append(FieldFault(Text.excerpt(name), .unknownField, place))
        }
        guard faults.isEmpty else { throw .invalid(faults + operationFaults(besides: faults)) }
    }

    /// Writes the operation's arguments. The query's members that are named in `omitted` are left out.
    func writeArguments(to writer: inout JSONWriter, omitting omitted: [String] = []) {
        writer.member("key", key)
        writer.members(of: query) { name in !omitted.contains(name) && route.takesInQuery(name) }
        switch route.body {
        case .none, .members:
            writePathAndBody(to: &writer)
        case .inside(let name):
            writer.object(name, writePathAndBody)
        case .order:
            writer.key("order")
            writer.value(encoded: Array(body.source))
        }
    }

    private func writePathAndBody(to writer: inout JSONWriter) {
        if let name = route.pathName { writer.member(name, pathParameter) }
        writer.members(of: body) { rightPlace(of: $0) == nil }
    }

    /// Says where a member of the body belongs instead, or returns nil if it goes on to the operation's reader.
    private func rightPlace(of name: String) -> String? {
        let notHere = "cannot be sent in a body, since the token or the cookie says who is asking"
        if name == "onBehalfOf" || name == "actingAs" { return notHere }
        // Nothing inside an order can reach the request around it, and a shop may have its own names for the fields.
        if case .order = route.body { return nil }
        if Self.identityNames.contains(name) { return notHere }
        if name == "op" || name == "requestId" { return "cannot be sent over HTTP; leave it out" }
        if name == "key" { return "cannot be in the body; send a key in the header Idempotency-Key" }
        if name == route.pathName?.description { return "is given by the path; leave it out of the body" }
        if route.takesInQuery(name) { return "cannot be in the body; put it in the query, as in ?\(name)=" }
        if case .none = route.body { return "is not known here; this route takes no body" }
        return nil
    }

    /// A body may also repeat what its path says, as one that was first read with GET does.
    private func asksForNothing(_ name: String, _ value: JSON) -> Bool {
        value.asksForNothing || (name == route.pathName?.description && value.string == pathParameter)
    }

    /// What the daemon would also refuse in the other arguments, so that one refusal names them all.
    private func operationFaults(besides faults: [FieldFault]) -> [FieldFault] {
        guard let operation = route.operation else { return [] }
        let request = JSONWriter.object { writer in
            writer.member("op", operation.protocolName)
            writeArguments(to: &writer)
        }
        guard let json = try? JSON(parsing: request) else { return [] }
        var reader = RequestReader(json, spellings: .standard)
        _ = reader.read(operation)
        return reader.fields.faults.filter { fault in !faults.contains { $0.field == fault.field } }
    }

    private static func object(in bytes: [UInt8], for route: Route) throws(Refusal) -> JSON {
        // Some clients encode the absence of a body as null.
        if case .none = route.body, bytes.isEmpty || bytes.elementsEqual("null".utf8) {
            return try Request.object(in: Array("{}".utf8))
        }
        let json = try Request.object(in: bytes, limit: route.bodyLimit)
        // The daemon's request may hold the body one level deeper.
        guard json.depth < JSONError.maximumDepth else {
            throw Refusal(.tooLarge, "the body has \(JSONError.maximumDepth) levels of nesting; send fewer")
        }
        return json
    }

    /// A header may hold bare text or a quoted string (RFC 8941), which is also a JSON string.
    private static func unquoted(_ header: String) -> String {
        header.hasPrefix("\"") ? (try? JSON(parsing: Array(header.utf8)))?.string ?? header : header
    }
}

extension Operation {
    static var protocolName: String { name.rawValue }
}

extension JSON {
    /// How many levels of objects and arrays the value has.
    fileprivate var depth: Int {
        guard kind == .object || kind == .array else { return 0 }
        return 1 + (array ?? members.map(\.value)).reduce(0) { max($0, $1.depth) }
    }
}

extension JSONWriter {
    /// Copies the members of an object whose names are wanted.
    mutating func members(of object: JSON, where isWanted: (String) -> Bool) {
        for (name, member) in object.members {
            guard let name = name.string, isWanted(name) else { continue }
            key(text: name)
            value(encoded: Array(member.source))
        }
    }
}
