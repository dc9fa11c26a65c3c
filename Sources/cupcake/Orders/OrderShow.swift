import Arguments
import CupcakeClient

extension Command {
    static let orderShow = Command(
        "show", summary: "Show one order", operands: [.order], examples: ["cupcake order show 1"]
    ) { session in
        try await session.show(.order(session.given.operands[0])) { [Line("Order \($0.number)", .strong)] + $0.details }
    }
}
