import CupcakeValues

/// A command line that the program cannot act on.
package struct UsageError: Error, Equatable, CustomStringConvertible {
    package static let exitCode: Int32 = 2

    package let description: String

    package init(_ message: String) { description = message }
}

/// The options and operands that a command was given.
package struct Invocation: Sendable {
    /// The words that name the command, such as "cupcake order place".
    package internal(set) var path: String
    /// The operands, whose number the parser has checked against the command's definition.
    package internal(set) var operands: [String] = []
    var options: [String: [String]] = [:]

    package func has(_ option: Option) -> Bool { options[option.name] != nil }

    package func value(_ option: Option) -> String? { values(option).first }

    package func values(_ option: Option) -> [String] { options[option.name] ?? [] }

    /// Returns the option's value as `read` converts it, or nil if the option was not given.
    ///
    /// If `read` returns nil, the error says "--name must be", followed by `expected`.
    package func value<Value>(_ option: Option, expected: String, _ read: (String) -> Value?) throws(UsageError)
        -> Value?
    {
        guard let text = value(option) else { return nil }
        guard let value = read(text) else {
            throw UsageError("\(option.spelling) must be \(expected), not '\(Text.excerpt(text))'")
        }
        return value
    }

    package func integer(_ option: Option, in range: ClosedRange<Int>) throws(UsageError) -> Int? {
        try value(option, expected: "a whole number from \(range.lowerBound) to \(range.upperBound)") {
            Int($0).flatMap { range.contains($0) ? $0 : nil }
        }
    }

    package func choice<Choice: Choosable>(_ option: Option) throws(UsageError) -> Choice? {
        guard let text = value(option) else { return nil }
        return try Choice(choosing: text, for: option.spelling)
    }

    /// Throws if `option` was given together with any of the `others`.
    package func forbid(_ option: Option, with others: [Option]) throws(UsageError) {
        guard has(option), let other = others.first(where: has) else { return }
        throw UsageError("\(option.spelling) and \(other.spelling) cannot be used together")
    }
}

/// An enum whose cases a user picks by name.
package typealias Choosable = CaseIterable & RawRepresentable<String>

extension CaseIterable where Self: RawRepresentable<String> {
    package static var names: [String] { allCases.map(\.rawValue) }

    /// Finds the case with this name, ignoring capitals. `place` names the option or operand in the error.
    package init(choosing text: String, for place: String) throws(UsageError) {
        guard let choice = Self.allCases.first(where: { $0.rawValue.lowercased() == text.lowercased() }) else {
            throw UsageError(
                "\(place) must be one of \(Self.names.joined(separator: ", ")), not '\(Text.excerpt(text))'"
                    + Text.suggestion(for: text, among: Self.names))
        }
        self = choice
    }
}
