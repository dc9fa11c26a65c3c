import FoundationEssentials

/// The members of a JSON object, read as they are asked for.
struct Members: Decodable {
    private struct Key: CodingKey {
        let stringValue: String
        var intValue: Int? { nil }

        init(stringValue: String) { self.stringValue = stringValue }
        init?(intValue: Int) { nil }
    }

    private let container: KeyedDecodingContainer<Key>
    private var faults: [Failure.Fault] = []

    init(from decoder: any Decoder) throws { container = try decoder.container(keyedBy: Key.self) }

    /// What `read` makes of a body, or else every fault that it met.
    static func read<Value>(_ body: [UInt8], _ read: (inout Members) -> Value?) throws(Failure) -> Value {
        guard var members = try? JSONDecoder().decode(Members.self, from: Data(body)) else {
            throw Failure(.malformed, "the body must be a JSON object")
        }
        guard let value = read(&members), members.faults.isEmpty else { throw .invalid(members.faults) }
        return value
    }

    var names: [String] { container.allKeys.map(\.stringValue) }

    mutating func optional<Value: Decodable>(_ name: String, _ expectation: String) -> Value? {
        do { return try container.decodeIfPresent(Value.self, forKey: Key(stringValue: name)) } catch {
            return fault(name, "wrong_type", "must be \(expectation)")
        }
    }

    mutating func required<Value: Decodable>(_ name: String, _ expectation: String) -> Value? {
        optional(name, expectation) ?? fault(name, "required", "is required: \(expectation)")
    }

    /// Notes a member's first fault, and stands for the value that it does not have.
    mutating func fault<Value>(_ name: String, _ code: String, _ message: String) -> Value? {
        if faults.last?.field != name { faults.append(Failure.Fault(field: name, code: code, message: message)) }
        return nil
    }
}
