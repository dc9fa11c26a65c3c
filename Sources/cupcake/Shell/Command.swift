import Arguments
// Nearly every command words something, so this is imported once for them all.
@_exported import Wording

typealias Command = CommandDefinition<@Sendable (Session) async throws -> Void>

extension Command {
    /// Makes a command that can be run. The action is a trailing closure, and examples are required.
    init(
        _ name: String, summary: String, details: String = "", operands: [Operand] = [], options: [Option] = [],
        examples: [String], subcommands: [Command] = [], run: @escaping @Sendable (Session) async throws -> Void
    ) {
        self.init(
            name, summary: summary, details: details, operands: operands, options: options, examples: examples,
            subcommands: subcommands, action: run)
    }
}
