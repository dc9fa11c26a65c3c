import Arguments
import CupcakeClient

extension Command {
    static let orderUpdate = Command(
        "update", summary: "Move an order to its next status",
        details: """
            An order goes from accepted to preparing, ready and delivered, one step at a time, or is cancelled before
            delivery. Setting a held order to accepted puts it back in the kitchen's queue.
            """,
        operands: [.order, Operand("STATUS", help: "The new status", completion: .words(OrderStatus.names))],
        examples: ["cupcake order update 1 delivered"]
    ) { session in
        let status = try OrderStatus(choosing: session.given.operands[1], for: "STATUS")
        try await session.show(.update(session.given.operands[0], to: status)) { [$0.statusLine] }
    }
}
