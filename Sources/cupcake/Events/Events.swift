import Arguments
import CupcakeClient
import Posix

private let afterOption = Option("after", value: "CURSOR", help: "Start after this event (0, the beginning)")
private let followOption = Option("follow", help: "Keep waiting for new events")

extension Command {
    static let events = Command(
        "events", summary: "Show what has happened, or give each event to a command",
        details: """
            Each line starts with the event's cursor. With --json each line is one event. An event has no customer's
            details. With --follow it waits for a daemon that restarts, and misses nothing.
            """,
        options: [afterOption, followOption],
        examples: ["cupcake events", "cupcake events --after 40 --follow --json"],
        subcommands: [eventsWork, eventsStuck, eventsRetry, eventsDismiss, eventsConsumers, eventsForget]
    ) { session in
        let after = try session.given.integer(afterOption, in: 0...Int.max) ?? 0
        let follows = session.given.has(followOption)
        // An event does not name its order's currency, which differs from the menu's only if the shop has changed it.
        let currency = try await session.fetch(.menu).currency
        let clock = await session.clock()
        if follows { try startThread(exitWhenReaderLeaves) }
        for try await event in try session.client.events(after: after, follow: follows) {
            try session.show(json: event.json, or: [line(for: event, currency: currency, clock: clock)])
        }
    }
}

/// The columns have fixed widths, because later lines cannot be measured in advance.
private func line(for event: ShopEvent, currency: String, clock: ShopClock) -> Line {
    let cursor = Line("\(event.cursor)").padded(to: 5, onLeft: true)
    let time = Line(event.at.map(clock.minute) ?? "", .faint).padded(to: 16)
    let subject = event.number.map { "order \($0) " } ?? ""
    let author = event.author.map { ", by \($0)" } ?? ""
    return "\(cursor)  \(time)  \(subject)\(event.action(currency: currency))\(author, .faint)"
}
