import Arguments
import CupcakeClient

private let keepOption = Option("keep", value: "AMOUNT", help: "What the order is still to cost, such as its deposit")

extension Command {
    static let orderCancel = Command(
        "cancel", summary: "Cancel an order",
        details: """
            Staff may cancel until delivery, and a customer who has the id until the kitchen starts on it. The shop then
            owes all that was paid, less what it keeps. To change what it keeps, cancel the order again with --keep.
            """,
        operands: [.order], options: [keepOption],
        examples: ["cupcake order cancel 1", "cupcake order cancel 1 --keep 10"]
    ) { session in
        var call = Call.update(session.given.operands[0], to: .cancelled)
        if let amount = session.given.value(keepOption) {
            let order = try await session.fetch(.order(session.given.operands[0]))
            call = .cancel(order.id, keeping: try order.cents(typed: amount))
        }
        do {
            try await session.show(call) { order in
                guard order.keptCents > 0 || !order.payments.isEmpty else { return [order.statusLine] }
                return [order.statusLine] + (order.keptCents > 0 ? [order.costLine] : []) + [order.balanceLine]
            }
        } catch {
            throw CommandError(error, summary: "nothing was changed") {
                $0.field == "keepCents" ? keepOption.spelling : $0.field
            }
        }
    }
}
