import CupcakeValues
import Posix

/// A program's commands. Its parser, help, manual page and shell completions all come from these definitions.
package struct Program<Action: Sendable>: Sendable {
    /// A list at the end of the manual page, such as "EXIT STATUS".
    package typealias Section = (title: String, entries: [(term: String, meaning: String)])

    let root: CommandDefinition<Action>
    let version: String
    let globalOptions: [Option]
    let manualSection: Int
    let sections: [Section]

    /// Adds `--help` and `--version` to the options, and `help`, `manual` and `completions` to the commands.
    package init(
        _ root: CommandDefinition<Action>, version: String, globalOptions: [Option] = [], manualSection: Int = 1,
        sections: [Section] = []
    ) {
        var help = CommandDefinition<Action>(
            "help", summary: "Explain a command", examples: ["\(root.name) help completions"])
        var manual = CommandDefinition<Action>(
            "manual", summary: "Print the manual page as roff", examples: ["\(root.name) manual | man -l -"])
        var completions = CommandDefinition<Action>(
            "completions", summary: "Print a shell's completion script",
            operands: [Operand("SHELL", help: "bash, zsh or fish", completion: .words(Shell.names))],
            examples: ["source <(\(root.name) completions bash)", "\(root.name) completions fish | source"])
        help.behavior = .help
        manual.behavior = .manual
        completions.behavior = .completions
        var root = root
        root.subcommands += [help, manual, completions]
        self.root = root
        self.version = version
        self.globalOptions = globalOptions + [.help, .version]
        self.manualSection = manualSection
        self.sections = sections
    }

    /// Returns the action that the process's command line names, with its options and operands.
    ///
    /// For wrong usage, and for the built-in commands such as `help`, it prints a message and exits instead.
    package func parseOrExit() -> (Action, Invocation) {
        let words: [String]
        do { words = try processArguments() } catch {
            Console.error.say("\(root.name): cannot find the command line: \(error)")
            exitProcess(1)
        }
        var parser = Parser(root: root, globalOptions: globalOptions)
        do {
            try parser.read(words)
            let command = parser.command
            let given = parser.invocation
            if given.has(.help) { finish(printing: help(for: command, path: given.path)) }
            if given.has(.version) { finish(printing: "\(root.name) \(version)\n") }
            guard let behavior = command.behavior else {
                Console.error.say(help(for: command, path: given.path) + "\n\(root.name): name one of the commands")
                exitProcess(UsageError.exitCode)
            }
            try parser.checkOperands()
            switch behavior {
            case .action(let action): return (action, given)
            case .help: finish(printing: help(for: root, path: root.name))
            case .manual: finish(printing: manual)
            case .completions: finish(printing: completions(for: try Shell(choosing: given.operands[0], for: "SHELL")))
            }
        } catch { exit(error, in: parser.invocation) }
    }

    /// Reports wrong usage and exits. A command calls this for a value that the parser could not check.
    package func exit(_ error: UsageError, in invocation: Invocation) -> Never {
        Console.error.say("\(root.name): \(printable(error.description))\nTry '\(invocation.path) --help'.")
        exitProcess(UsageError.exitCode)
    }

    private func finish(printing text: String) -> Never {
        do { try Console.output.write(Array(text.utf8)) } catch {
            if !error.isBrokenPipe { Console.error.say("\(root.name): \(error)") }
            exitProcess(1)
        }
        exitProcess(0)
    }
}

extension Option {
    static let help = Option("help", help: "Explain the command")
    static let version = Option("version", help: "Print the version")
}
