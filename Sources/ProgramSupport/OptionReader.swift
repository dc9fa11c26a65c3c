/// Reads a command line that has only long options.
package struct OptionReader {
    private var rest: ArraySlice<String>
    private var argument = ""

    package init(_ arguments: [String]) { rest = arguments[...] }

    private var name: String { String(argument.prefix { $0 != "=" }) }

    /// Moves to the next option and returns its name, or nil after the last.
    package mutating func nextName() -> String? {
        guard let next = rest.popFirst() else { return nil }
        argument = next
        return name
    }

    /// Reads the option's value, which follows its `=`, or else is the next argument.
    package mutating func value<Value>(_ expectation: String, _ read: (String) -> Value? = { $0 })
        throws(SetupError) -> Value
    {
        let text = name == argument ? rest.popFirst() : String(argument.dropFirst(name.count + 1))
        guard let text, !text.isEmpty, !text.hasPrefix("--"), let value = read(text) else {
            throw SetupError("\(name) takes \(expectation)")
        }
        return value
    }

    /// Checks that the option was given no value.
    package func expectNoValue() throws(SetupError) {
        guard name == argument else { throw SetupError("\(name) takes no value") }
    }

    /// The error for an option that the program does not have.
    package var unknownOption: SetupError { SetupError("\(name.debugDescription) is not an option") }
}
