import HTTP

extension Request {
    /// A query parameter. An empty one counts as absent, as a form sends it.
    func parameter<Value>(_ name: String, _ expectation: String, _ read: (String) -> Value?) throws(Failure) -> Value? {
        guard let text = text(name) else { return nil }
        guard let value = read(text) else {
            throw .invalid([Failure.Fault(field: name, code: "bad_format", message: "must be \(expectation)")])
        }
        return value
    }

    func text(_ name: String) -> String? { query[name].flatMap { $0.isEmpty ? nil : $0 } }

    func number(_ name: String) throws(Failure) -> Int? { try parameter(name, "a whole number") { Int($0) } }
}

extension CaseIterable where Self: RawRepresentable<String> {
    static var choices: String { "one of " + allCases.map(\.rawValue).joined(separator: ", ") }
}
