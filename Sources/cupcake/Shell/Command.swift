import Arguments

typealias Command = CommandDefinition<@Sendable (Session) async throws -> Void>

extension Command {
    /// Lets the action be a trailing closure, and makes sure that it comes with an example.
    init(
        _ name: String, summary: String, details: String = "", operands: [Operand] = [], options: [Option] = [],
        examples: [String], subcommands: [Command] = [], run: @escaping @Sendable (Session) async throws -> Void
    ) {
        self.init(
            name, summary: summary, details: details, operands: operands, options: options, examples: examples,
            subcommands: subcommands, action: run)
    }
}
