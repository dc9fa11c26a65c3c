import Arguments
import CupcakeClient

extension Command {
    static let orderHistory = Command(
        "history", summary: "Show who did what to an order, and when",
        details: "Times are in the shop's time zone.", operands: [.order], examples: ["cupcake order history 1"]
    ) { session in
        let order = try await session.fetch(.order(session.given.operands[0]))
        let clock = await session.clock()
        try await session.show(.history(of: order.id)) { events in
            Table.lines(
                [.init("When"), .init("Who", .text), .init("What", .text)],
                events.flatMap { event in
                    let when = event.at.map(clock.minute) ?? ""
                    // The line before an update's says what the status was.
                    let changes = event.changes.filter { $0.field != "status" }.map {
                        ["", "", "  \($0.field): \($0.from ?? "none") → \($0.to ?? "none")"]
                    }
                    return [[when, event.author ?? "", event.action(currency: order.currency)]] + changes
                }.map { $0.map { Line($0) } })
        }
    }
}
