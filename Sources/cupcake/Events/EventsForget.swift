import Arguments
import CupcakeClient

extension Command {
    static let eventsForget = Command(
        "forget", summary: "Remove a consumer",
        details: "Stop its program first. A consumer that reads again starts anew, by default with the first event.",
        operands: [Operand("CONSUMER", help: "The consumer's name")], examples: ["cupcake events forget books"]
    ) { session in
        let name = session.given.operands[0]
        // The daemon takes an unknown name for a retry, which would hide a slip in typing it.
        let names = try await session.fetch(.consumers).map(\.name)
        guard names.contains(name) else {
            let message = "there is no consumer '\(Text.excerpt(name))'" + Text.suggestion(for: name, among: names)
            throw CommandError(Refusal(.notFound, message))
        }
        try await session.show(.forget(consumer: name)) { _ in ["Forgot \(name)."] }
    }
}
