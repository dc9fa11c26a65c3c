import FoundationEssentials

/// Reads the members of a request's JSON object one at a time, and collects what is wrong with them.
struct JSONBody: Decodable {
    private struct Key: CodingKey {
        let stringValue: String
        var intValue: Int? { nil }

        init(stringValue: String) { self.stringValue = stringValue }
        init?(intValue: Int) { nil }
    }

    private let container: KeyedDecodingContainer<Key>
    private var faults: [Failure.Fault] = []
    private var namesRead: [String] = []

    init(from decoder: any Decoder) throws { container = try decoder.container(keyedBy: Key.self) }

    /// Returns the value that `build` makes from the body, and a warning for each member that it did not read.
    ///
    /// If any member has a fault, this throws an error that lists them all.
    static func read<Value>(
        _ bytes: [UInt8], _ build: (inout JSONBody) -> Value?
    ) throws(Failure) -> (value: Value, warnings: [FieldWarning]) {
        guard var body = try? JSONDecoder().decode(JSONBody.self, from: Data(bytes)) else {
            throw Failure(.malformed, "the body must be a JSON object")
        }
        guard let value = build(&body), body.faults.isEmpty else { throw .invalid(body.faults) }
        return (value, FieldWarning.forUnknown(body.names, known: body.namesRead))
    }

    var names: [String] { container.allKeys.map(\.stringValue) }

    /// Returns the member, or nil if it is absent or null. A value of another type is a fault.
    mutating func optional<Value: Decodable>(_ name: String, _ expectation: String) -> Value? {
        namesRead.append(name)
        do { return try container.decodeIfPresent(Value.self, forKey: Key(stringValue: name)) } catch {
            addFault(name, code: "wrong_type", "must be \(expectation)")
            return nil
        }
    }

    /// Returns the member. If it is absent, null or of another type, this adds a fault and returns nil.
    mutating func required<Value: Decodable>(_ name: String, _ expectation: String) -> Value? {
        let value: Value? = optional(name, expectation)
        if value == nil { addFault(name, code: "required", "is required: \(expectation)") }
        return value
    }

    /// Returns the case that the member names, or nil if it is absent. Any other value is a fault.
    mutating func choice<Choice: CaseIterable & RawRepresentable<String>>(_ name: String, isRequired: Bool) -> Choice? {
        let text: String? = isRequired ? required(name, Choice.choices) : optional(name, Choice.choices)
        guard let text else { return nil }
        let choice = Choice(rawValue: text)
        if choice == nil { addFault(name, code: "unknown_value", "must be \(Choice.choices)") }
        return choice
    }

    /// Adds a fault, unless the member has one already.
    mutating func addFault(_ name: String, code: String, _ message: String) {
        guard !faults.contains(where: { $0.field == name }) else { return }
        faults.append(Failure.Fault(field: name, code: code, message: message))
    }
}
