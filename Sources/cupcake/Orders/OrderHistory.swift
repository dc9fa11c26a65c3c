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
                    let changes = event.changesInWords.map { ["", "", "  \($0)"] }
                    return [[when, event.author ?? "", event.action(currency: order.currency)]] + changes
                }.map { $0.map { Line($0) } })
        }
    }
}

extension ShopEvent {
    /// Such as "slot: 12:00 → 14:00". A status is left out, since the event before says what it was.
    var changesInWords: [String] {
        changes.filter { $0.field != "status" }.map { "\($0.field): \($0.from ?? "none") → \($0.to ?? "none")" }
    }
}
