import Arguments
import CupcakeClient

extension Command {
    static let orderErase = Command(
        "erase", summary: "Remove an order's name, address and note for good",
        details: "The order must be delivered or cancelled. Its cakes and amounts stay. On a terminal it asks first.",
        operands: [.order], options: [Prompt.yes], examples: ["cupcake order erase 1"]
    ) { session in
        let reference = session.given.operands[0]
        if let prompt = Prompt(session.given) {
            let order = try await session.fetch(.order(reference))
            let question: Line = "Erase \(order.name, .strong) from order \(order.number)? This cannot be undone."
            guard try order.isErased || order.status.isOpen || prompt.confirm(question) else {
                throw Failure(.refused, "nothing was erased")
            }
        }
        try await session.show(.erase(reference)) { ["Order \($0.number) no longer has a name, address or note."] }
    }
}
