import CupcakeValues
import JSON

extension ResortFilter.Sort: JSONReadable {}

extension OrderFilter.Bound: JSONReadable {
    package static var expectation: String { "\(Day.expectation), or \(Timestamp.expectation)" }

    package init?(json: JSON) { self.init(json.string ?? "") }
}

extension OrderReference: JSONReadable {
    package static var expectation: String { "an order's id or number" }

    package init?(json: JSON) {
        guard let reference = json.int.map(Self.number) ?? json.string.map({ Self($0) }) else { return nil }
        self = reference
    }
}

extension JSONWriter {
    mutating func member(_ name: StaticString, _ order: OrderReference) {
        switch order {
        case .number(let number): member(name, number)
        case .id(let id): member(name, id)
        }
    }
}

extension FlavorChoice: JSONReadable {
    package static var expectation: String { "a flavor's name or index" }

    package init?(json: JSON) {
        func name(_ text: String) -> String { (try? Text.cleaned(text, field: "", limit: 200)) ?? text }
        // Trying each flavor's name as a number costs an order 5,000 instructions.
        let isWord = json.kind == .string && json.withUTF8 { $0.first ?? 0 >= UInt8(ascii: "A") }
        let index = isWord ? nil : Int(json: json)
        guard let choice = index.map(Self.index) ?? json.string.map({ .name(name($0)) }) else { return nil }
        self = choice
    }
}

extension Refusal {
    /// Reads a reply's `error`.
    package init?(json: JSON) {
        guard let code = json["code"]?.string, let message = json["message"]?.string else { return nil }
        let faults = json["fields"]?.array?.map {
            FieldFault(
                field: $0["field"]?.string ?? "", code: $0["code"]?.string ?? "", message: $0["message"]?.string ?? "")
        }
        self.init(Code(rawValue: code), message, fields: faults ?? [])
    }

    package func writeMembers(to writer: inout JSONWriter) {
        writer.member("code", code.rawValue)
        writer.member("message", message)
        writer.member("retryable", isRetryable)
        guard !fields.isEmpty else { return }
        writer.array("fields", fields) { writer, fault in
            writer.object {
                $0.member("field", fault.field)
                $0.member("code", fault.code)
                $0.member("message", fault.message)
            }
        }
    }
}
