import Arguments
import CupcakeClient

extension Command {
    static let customerErase = Command(
        "erase", summary: "Remove a customer's personal details from all their orders, for good",
        details: """
            It finds the orders as `customer show` does. On a terminal it lists them and asks. Without one it needs
            --yes. An order that is open, or on which money is owed, is left and named, and the command exits with 1.
            """,
        operands: [CustomerOrders.operand], options: [Prompt.yes],
        examples: ["cupcake customer erase customer@example.com '07700 900123'"]
    ) { session in
        let customer = try await CustomerOrders(session)
        let settled = customer.orders.filter(\.isSettled)
        if !settled.isEmpty, !session.given.has(Prompt.yes) { try confirmErasure(of: settled, in: session) }
        var erased: [Order] = []
        for order in settled { erased.append(try await session.fetch(.erase(order.id))) }
        let summary = erased.isEmpty ? nil : "Erased the personal details of \(erased.numbersInWords)."
        try session.show(json: erased.json, or: prose(summary))
        customer.warnOfOthers()
        let left = customer.orders.filter { !$0.isSettled }
        guard !left.isEmpty else { return }
        var failure = CommandError(.refused, "not erased: \(left.numbersInWords)")
        failure.details = left.map {
            $0.status.isOpen
                ? "Order \($0.number) is open. Hand it over or cancel it, and run this again."
                : "Money is owed on order \($0.number). Settle it and run this again, or use `order erase`."
        }
        throw failure
    }
}

private func confirmErasure(of orders: [Order], in session: Session) throws {
    guard let prompt = Prompt(session.given) else {
        throw UsageError("this would erase \(orders.numbersInWords) for good; to do that, add --yes")
    }
    var table = OrderTable(suiting: orders, showsBalances: false)
    Screen.error.say(table.lines(orders) + [""])
    guard try prompt.confirm("Erase the customer from \(counted(orders.count, "order"))? This cannot be undone.") else {
        throw CommandError(.refused, "nothing was erased")
    }
}

extension Order {
    fileprivate var isSettled: Bool { !status.isOpen && balanceCents == 0 }
}
