import Arguments
import CupcakeClient

extension Command {
    static let orderQuote = Command(
        "quote", summary: "Price an order without placing it",
        details: "It checks the shop's rules and shows the due date. The name and address may be left out.",
        options: GivenOrder.options,
        examples: [
            "cupcake order quote --item '6 vanilla' --item '6 chocolate + frosting'",
            "cupcake order quote --type chocolate --quantity 12 --frosting",
        ]
    ) { session in
        let draft = try await GivenOrder(session)
        do {
            try await session.show(.quote(draft.order, override: draft.isOverride)) { $0.details() }
        } catch { throw draft.explaining(error) }
    }
}
