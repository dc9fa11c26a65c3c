import Arguments
import CupcakeClient

extension Command {
    static let kitchenDone = underLease(
        "done", summary: "Make the order that you took ready",
        details: "For an order that someone else took, use `cupcake order update ORDER ready`.", Call.finish)
    static let kitchenRelease = underLease(
        "release", summary: "Put the order that you took back in the queue",
        details: "An order that has come back five times is held for a person; `cupcake status` shows it.", Call.release
    )
    static let kitchenExtend = underLease("extend", summary: "Give a lease its full time again", Call.extend)

    private static func underLease(
        _ name: String, summary: String, details: String = "",
        _ call: @escaping @Sendable (_ order: String, _ lease: String) -> Call<Order>
    ) -> Command {
        let lease = Operand(
            "LEASE", help: "The lease from `kitchen next --json`, if another user or machine took the order",
            count: .optional)
        return Command(
            name, summary: summary, details: details, operands: [.order, lease], examples: ["cupcake kitchen \(name) 1"]
        ) { session in
            let operands = session.given.operands
            let lease = operands.count > 1 ? operands[1] : try await savedLease(for: operands[0], in: session)
            try await session.show(call(operands[0], lease)) { [$0.statusLine] }
        }
    }

    private static func savedLease(for reference: String, in session: Session) async throws -> String {
        let order = try await session.fetch(.order(reference))
        if let lease = try SavedLeases().lease(for: order) { return lease }
        throw CommandError(
            .refused,
            "you did not take order \(order.number), which is \(order.status); "
                + "take an order with `cupcake kitchen next`, or change this one with `cupcake order update`")
    }
}
