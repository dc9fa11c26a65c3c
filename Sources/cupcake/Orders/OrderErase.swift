import Arguments
import CupcakeClient

extension Command {
    static let orderErase = Command(
        "erase", summary: "Remove an order's personal details for good",
        details: """
            The order must be delivered or cancelled. Its cakes and amounts stay. On a terminal it asks first. Without
            one, an order on which money is owed is erased only with --yes.
            """,
        operands: [.order], options: [Prompt.yes], examples: ["cupcake order erase 1"]
    ) { session in
        if !session.given.has(Prompt.yes) { try await confirmErasure(in: session) }
        try await session.show(.erase(session.given.operands[0])) {
            ["Order \($0.number) no longer has any personal details."]
        }
    }
}

/// Throws unless the order may be erased. It asks nothing if erasing would be refused, or would change nothing.
private func confirmErasure(in session: Session) async throws {
    let reply = try await session.client.reply(to: .order(session.given.operands[0]))
    let prompt = Prompt(session.given)
    var question: Line = "The journal has no such order. Erase any copy that a restore or a repair set aside?"
    if reply.refusal?.code != .notFound {
        guard let order = try? reply.value, !order.isErased, !order.status.isOpen else { return }
        question = "Erase \(order.name, .strong) from order \(order.number)? This cannot be undone."
        if order.balanceCents != 0 {
            let debt =
                "\(money(abs(order.balanceCents), order.currency)) is still owed "
                + "\(order.balanceCents > 0 ? "by" : "to") the customer, who could no longer be found"
            guard prompt != nil else {
                throw CommandError(Refusal(.conflict, "\(debt); settle it first, or add --yes"))
            }
            question = "\(debt, .caution). \(question)"
        }
    }
    guard try prompt?.confirm(question) != false else { throw CommandError(.refused, "nothing was erased") }
}
