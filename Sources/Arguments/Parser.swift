import CupcakeValues

/// Reads a command line from left to right. Each command name in it selects a subcommand of the one before.
struct Parser<Action: Sendable> {
    private(set) var command: CommandDefinition<Action>
    private(set) var invocation: Invocation
    private let globalOptions: [Option]

    init(root: CommandDefinition<Action>, globalOptions: [Option]) {
        command = root
        invocation = Invocation(path: root.name)
        self.globalOptions = globalOptions
    }

    private var options: [Option] { command.options + globalOptions }

    mutating func read(_ words: [String]) throws(UsageError) {
        var rest = words[...]
        while let word = rest.popFirst() {
            if word == "--" {
                while let word = rest.popFirst() { try readWord(word) }
            } else if word.utf8.first == UInt8(ascii: "-"), word != "-",
                !command.operands.contains(where: { $0.recognizes(word) })
            {
                try readOption(word == "-h" ? Option.help.spelling : word, rest: &rest)
            } else {
                try readWord(word)
            }
        }
    }

    func checkOperands() throws(UsageError) {
        let given = invocation.operands
        let wanted = command.operands
        if let missing = wanted.dropFirst(given.count).first, missing.count != .optional {
            throw UsageError(
                "\(missing.name) is missing: \(missing.help.prefix(1).lowercased())\(missing.help.dropFirst())")
        }
        if let extra = given.dropFirst(wanted.count).first, wanted.last?.count != .oneOrMore {
            throw UsageError("unexpected '\(Text.excerpt(extra))'; a value with spaces needs quotes around it")
        }
    }

    private mutating func readWord(_ word: String) throws(UsageError) {
        guard !command.subcommands.isEmpty else {
            invocation.operands.append(word)
            return
        }
        guard let next = command.subcommands.first(where: { $0.name == word }) else {
            guard word != Option.help.name else { return setFlag(.help) }
            throw UsageError("unknown command '\(Text.excerpt(word))'" + suggestion(forCommand: word))
        }
        // `help order place` is `order place --help`.
        if case .help = next.behavior, !invocation.has(.help) { return setFlag(.help) }
        if let stray = command.options.first(where: invocation.has) {
            throw UsageError("\(stray.spelling) does not go with '\(word)'")
        }
        command = next
        invocation.path += " \(word)"
    }

    private mutating func setFlag(_ option: Option) { invocation.options[option.name] = [] }

    private func suggestion(forCommand word: String) -> String {
        let deeper = command.subcommands.flatMap { $0.tree() }.filter { $0.command.name == word }.map(\.path)
        guard deeper.isEmpty else { return "; did you mean \(deeper.joined(separator: " or "))?" }
        return Text.suggestion(for: word, among: command.subcommands.map(\.name))
    }

    private mutating func readOption(_ word: String, rest: inout ArraySlice<String>) throws(UsageError) {
        // The search is by bytes, because `=` and a combining accent after it would count as one character.
        let equals = word.utf8.firstIndex(of: UInt8(ascii: "="))
        let spelling = String(decoding: word.utf8[..<(equals ?? word.endIndex)], as: UTF8.self)
        var value = equals.map { String(decoding: word.utf8[$0...].dropFirst(), as: UTF8.self) }
        guard let option = options.first(where: { $0.spellings.contains(spelling) }) else {
            throw UsageError("unknown option '\(Text.excerpt(spelling))'" + suggestion(forOption: spelling))
        }
        guard let placeholder = option.placeholder else {
            guard value == nil else { throw UsageError("\(spelling) takes no value") }
            return setFlag(option)
        }
        if value == nil, !options.contains(where: { $0.spellings.contains(rest.first ?? "") }) {
            value = rest.popFirst()
        }
        guard let value else { throw UsageError("\(spelling) needs a value: \(spelling) \(placeholder)") }
        guard option.isRepeatable || !invocation.has(option) else { throw UsageError("\(spelling) is given twice") }
        invocation.options[option.name, default: []].append(value)
    }

    private func suggestion(forOption spelling: String) -> String {
        if command.tree().contains(where: { $0.command.options.contains { $0.spellings.contains(spelling) } }) {
            return " here; put it after the command that it belongs to"
        }
        let typed = String(spelling.drop { $0 == "-" })
        let begun = options.filter { typed.count > 1 && $0.name.hasPrefix(typed) }
        let names = options.map(\.name)
        let near = Text.ranked(names, near: typed).first {
            $0.distance <= min(max(2, typed.count / 3), typed.count - 1)
        }
        if let name = begun.first?.name ?? near?.text { return "; did you mean --\(name)?" }
        return command.operands.isEmpty ? "" : "; put -- before words that are not options of \(invocation.path)"
    }
}
