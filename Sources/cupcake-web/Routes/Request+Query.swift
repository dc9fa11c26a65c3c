import CupcakeClient
import HTTP

extension Request {
    /// Returns a query parameter's last value. An empty value counts as absent, because forms send empty fields.
    func queryText(_ name: String) -> String? {
        guard let value = query.last(where: { $0.name == name })?.value, !value.isEmpty else { return nil }
        return value
    }

    /// Returns a query parameter as `parse` reads it. If `parse` fails, the error says that it must be `expectation`.
    func queryValue<Value>(
        _ name: String, _ expectation: String, parse: (String) -> Value?
    ) throws(Failure) -> Value? {
        guard let text = queryText(name) else { return nil }
        guard let value = parse(text) else {
            throw .invalid([Failure.Fault(field: name, code: "bad_format", message: "must be \(expectation)")])
        }
        return value
    }

    func queryNumber(_ name: String) throws(Failure) -> Int? { try queryValue(name, "a whole number") { Int($0) } }

    func queryDay(_ name: String) throws(Failure) -> Day? {
        try queryValue(name, "a date written YYYY-MM-DD", parse: Day.init)
    }

    /// Returns whether the parameter is `true`. If it is absent, it counts as `false`.
    func queryFlag(_ name: String) throws(Failure) -> Bool {
        try queryValue(name, "true or false") { Bool($0) } ?? false
    }

    func queryChoice<Choice: CaseIterable & RawRepresentable<String>>(_ name: String) throws(Failure) -> Choice? {
        try queryValue(name, Choice.choices, parse: Choice.init)
    }

    /// Returns a warning for each parameter that is ignored, because it is unknown or because it is given again.
    func queryWarnings(knownNames: [String]) -> [FieldWarning] {
        guard !query.isEmpty else { return [] }
        let names = query.map(\.name).filter { !$0.isEmpty }
        let repeated = knownNames.filter { known in names.count { $0 == known } > 1 }
        return FieldWarning.forUnknown(names, known: knownNames)
            + repeated.map { FieldWarning(field: $0, message: "is given more than once; only the last one counts") }
    }
}

extension CaseIterable where Self: RawRepresentable<String> {
    /// The cases as an error message lists them.
    static var choices: String { "one of " + allCases.map(\.rawValue).joined(separator: ", ") }
}
