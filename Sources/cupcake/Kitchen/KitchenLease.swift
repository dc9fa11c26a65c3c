import Arguments
import CupcakeClient

extension Command {
    static let kitchenDone = underLease(
        "done", summary: "Make the order that you took ready",
        details: "Without the lease at hand, use `cupcake order update ORDER ready`.", Call.finish)
    static let kitchenRelease = underLease(
        "release", summary: "Put the order that you took back in the queue",
        details: "An order that has come back five times is held for a person; `cupcake status` shows it.", Call.release
    )
    static let kitchenExtend = underLease("extend", summary: "Give a lease its full time again", Call.extend)

    private static func underLease(
        _ name: String, summary: String, details: String = "",
        _ call: @escaping @Sendable (_ order: String, _ lease: String) -> Call<Order>
    ) -> Command {
        Command(
            name, summary: summary, details: details,
            operands: [.order, Operand("LEASE", help: "The lease that `kitchen next` gave")],
            examples: ["cupcake kitchen \(name) 1 5f0c1d9e7a3b48c2960e4d71"]
        ) { session in
            try await session.show(call(session.given.operands[0], session.given.operands[1])) { [$0.statusLine] }
        }
    }
}
