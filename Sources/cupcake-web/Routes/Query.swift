import CupcakeProtocol
import CupcakeValues
import JSON

/// Turns a URL's query into a JSON object, which can then be read as any request to the daemon is.
enum Query {
    /// The parameters that are `true` or `false`. Numbers need no list, since a reader takes them as text too.
    private static let flagNames: Set = [
        "override", "preview", "complete", "unpaid", "overpaid", "newestFirst", "walkIn", "details", "all",
    ]

    /// Returns the object, and a fault for each parameter that is unknown, repeated or without a value.
    static func read(_ parameters: [(name: String, value: String?)], for route: Route) throws(Refusal)
        -> (JSON, [FieldFault])
    {
        // A form sends its empty fields too, and they ask for nothing.
        let given = parameters.filter { $0.value != "" && !($0.name.isEmpty && $0.value == nil) }
        var names: Set<String> = []
        var repeatedNames: [String] = []
        let bytes = JSONWriter.object { writer in
            for (name, value) in given {
                guard names.insert(name).inserted else {
                    repeatedNames.append(name)
                    continue
                }
                write(value ?? "true", named: name, isKnown: route.takesInQuery(name), to: &writer)
            }
        }
        var fields = Fields(try Request.object(in: bytes))
        for (name, value) in given where value == nil && route.takesInQuery(name) {
            fields.fault(name, .required, "has no value; write it as \(name)=VALUE")
        }
        for name in route.queryNames { _ = fields.raw(name) }
        fields.refuseUnusedMembers { name in
            if name == "key", route.takesKey { return "cannot be in the query; send it in the header Idempotency-Key" }
            return route.queryNames.isEmpty ? "is not known here; this route takes no query" : nil
        }
        for name in repeatedNames.prefix(Fields.mostUnknownKeys) {
            fields.fault(Text.excerpt(name), .disagreement, "is given more than once; give it once")
        }
        return (fields.json, fields.faults)
    }

    /// A list has commas between its values. The daemon takes `kinds` only as a list, and `status` also by itself.
    private static func isList(_ text: String, named name: String) -> Bool {
        name == "kinds" || name == "status" && text.contains(",")
    }

    private static func write(_ text: String, named name: String, isKnown: Bool, to writer: inout JSONWriter) {
        writer.key(text: name)
        if flagNames.contains(name) || !isKnown, let flag = Bool(text) {
            writer.value(flag)
        } else if isList(text, named: name) {
            writer.array {
                for item in text.split(separator: ",", omittingEmptySubsequences: false) { $0.value(String(item)) }
            }
        } else {
            writer.value(text)
        }
    }
}

extension Route {
    func takesInQuery(_ name: String) -> Bool { queryNames.contains { $0.description == name } }
}
