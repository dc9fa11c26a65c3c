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
                events.map { event in
                    [event.at.map(clock.minute) ?? "", event.author ?? "", event.action(currency: order.currency)].map {
                        Line($0)
                    }
                })
        }
    }
}
