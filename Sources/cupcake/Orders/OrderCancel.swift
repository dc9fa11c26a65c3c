import Arguments
import CupcakeClient

extension Command {
    static let orderCancel = Command(
        "cancel", summary: "Cancel an order",
        details: "Staff may cancel until delivery, and a customer who has the id until the kitchen starts on it.",
        operands: [.order], examples: ["cupcake order cancel 1"]
    ) { session in
        try await session.show(.update(session.given.operands[0], to: .cancelled)) { [$0.statusLine] }
    }
}
