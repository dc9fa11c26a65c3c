import Arguments
import CupcakeClient
import Wording

private let consumerOption = Option("consumer", value: "NAME", help: "Only this consumer's")
private let orderOption = Option("order", value: "NUMBER", help: "Only those about this order")
private let consumerOperand = Operand("CONSUMER", help: "The consumer's name")
private let eventOperand = Operand("EVENT", help: "Its cursor, as `cupcake events stuck` shows it", count: .optional)

extension Command {
    static let eventsStuck = Command(
        "stuck", summary: "List the events, such as emails, that are stuck or were given up",
        details: "`cupcake events retry` sends one again, and `cupcake events dismiss` takes it off the list.",
        options: [consumerOption, orderOption], examples: ["cupcake events stuck"]
    ) { session in
        let order = try session.given.integer(orderOption, in: 1...Int.max)
        let clock = await session.clock()
        try await session.show(.stuckEvents(consumer: session.given.value(consumerOption), order: order)) { list in
            if list.isEmpty { Screen.error.say(["Nothing is stuck."]) }
            return list.flatMap { $0.lines(on: clock) }
        }
    }

    static let eventsRetry = Command(
        "retry", summary: "Send an event that is stuck or was given up again",
        details: "Without EVENT it sends all of the consumer's again, except those that were dropped.",
        operands: [consumerOperand, eventOperand],
        examples: ["cupcake events retry notify-email 41", "cupcake events retry notify-email"]
    ) { session in
        let (consumer, chosen) = try await stuckEvents(namedIn: session) { !$0.isDropped }
        let cursor = session.given.operands.count > 1 ? chosen.first?.event.cursor : nil
        try await session.show(.retry(consumer: consumer, event: cursor)) { _ in
            ["\(consumer) will get \(counted(chosen.count, "event")) again."]
        }
    }

    static let eventsDismiss = Command(
        "dismiss", summary: "Stop trying an event that is stuck or was given up, and take it off the list",
        details: "Without EVENT it dismisses all that the consumer has given up or dropped.",
        operands: [consumerOperand, eventOperand],
        examples: ["cupcake events dismiss notify-email 41"]
    ) { session in
        let (consumer, chosen) = try await stuckEvents(namedIn: session) { $0.isGivenUp }
        if chosen.isEmpty { Screen.error.say(["\(consumer) has given nothing up."]) }
        for cursor in chosen.map(\.event.cursor) {
            try await session.show(.acknowledge(consumer: consumer, event: cursor)) { _ in
                ["\(consumer) will not get event \(cursor) again."]
            }
        }
    }
}

/// The event that the operands name, or else those of the consumer's that are chosen.
///
/// The daemon takes an event that is not stuck for a repeated request, which would hide a slip in typing it.
private func stuckEvents(namedIn session: Session, orAllWhere isChosen: (StuckEvent) -> Bool) async throws -> (
    consumer: String, events: [StuckEvent]
) {
    let consumer = session.given.operands[0]
    let all = try await session.fetch(.stuckEvents(consumer: consumer))
    guard let typed = session.given.operands.dropFirst().first else { return (consumer, all.filter(isChosen)) }
    guard let stuck = all.first(where: { $0.event.cursor == Int(typed) }) else {
        let message = "\(consumer) has no stuck event '\(Text.excerpt(typed))'; see `cupcake events stuck`"
        throw CommandError(Refusal(.notFound, message))
    }
    return (consumer, [stuck])
}

extension StuckEvent {
    /// The reason has a line of its own, since a table would cut it short.
    fileprivate func lines(on clock: ShopClock) -> [Line] {
        let what = event.kind.rawValue + (event.number.map { " of order \($0)" } ?? "")
        let state = retryAt.map { "next try \(clock.minute(of: $0))" } ?? (isDropped ? "dropped" : "given up")
        let consequence = isInOrder ? "; later events wait for it" : ""
        return [
            Line("\(consumer) \(event.cursor): \(what)", .strong),
            Line("  failed \(clock.minute(of: since)); \(state)\(consequence)"), Line("  \(reason)"),
        ]
    }
}
