import FoundationEssentials

/// Encodes a value that is made of strings, finite numbers and booleans. Encoding those cannot fail.
package func encodeJSON(_ value: some Encodable) -> String {
    let encoder = JSONEncoder()
    encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
    return String(decoding: (try? encoder.encode(value)) ?? Data(), as: UTF8.self)
}

/// One member of a JSON object, with its value already encoded.
package struct JSONMember: Sendable {
    /// One of the program's own names, which needs no escaping.
    package let name: String
    package let json: String

    package init(name: StaticString, json: String) {
        self.name = name.description
        self.json = json
    }
}

extension JSONMember {
    package init(_ name: StaticString, _ value: some Encodable) { self.init(name: name, json: encodeJSON(value)) }

    // These two do without a JSONEncoder, which took 5% of the gateway's time for an order.
    package init(_ name: StaticString, _ number: Int) { self.init(name: name, json: String(number)) }

    package init(_ name: StaticString, _ text: String) {
        let needsEscaping = text.utf8.contains { $0 < 0x20 || $0 == UInt8(ascii: "\"") || $0 == UInt8(ascii: "\\") }
        self.init(name: name, json: needsEscaping ? encodeJSON(text) : #""\#(text)""#)
    }
}

extension String {
    /// Returns this JSON object with more members at its end. It must have at least one, and its own text is kept.
    package func addingMembers(_ members: [JSONMember]) -> String {
        let closingBrace = utf8.lastIndex(of: UInt8(ascii: "}")) ?? endIndex
        var object = String(self[..<closingBrace])
        for member in members {
            for part in [",\"", member.name, "\":", member.json] { object += part }
        }
        object += "}"
        return object
    }
}
