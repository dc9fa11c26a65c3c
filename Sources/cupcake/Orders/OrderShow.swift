import Arguments
import CupcakeClient

extension Command {
    static let orderShow = Command(
        "show", summary: "Show one order", operands: [.order], examples: ["cupcake order show 1"]
    ) { session in
        let reply = try await session.reply(to: .order(session.given.operands[0]))
        let (order, clock) = (try reply.value, await session.clock())
        try session.show(json: reply.json, or: [Line("Order \(order.number)", .strong)] + order.details(on: clock))
    }
}
