import Arguments
import CupcakeClient

private let keyOption = Option("key", value: "KEY", help: "Place it only once, however often this key is sent")

extension Command {
    static let orderPlace = Command(
        "place", summary: "Place an order",
        details: """
            On a terminal it asks for what is missing, reads the whole order back, and asks before placing. With no
            items in the options, it asks for everything, as for an order on the phone. Without a terminal it never
            asks. Without --due and --slot the order gets the earliest day, and the first slot with room.

            An item is a number and a flavor, with a + before each extra. A product has its choices in brackets, and
            then any message in quotes: '1 celebration cake (8 inch) "Happy 40th"'. A custom item is for staff. It has
            its price for one after an @, and may have a tax class and allergens: '1 Wedding tier @ 120 tax zero
            contains wheat, egg'.

            Every order is sent with a key, so a retry cannot place it twice. If the outcome is unknown, the message
            gives the --key with which to repeat the order.
            """,
        options: GivenOrder.options + [keyOption, Prompt.yes],
        examples: [
            "cupcake order place",
            #"""
            cupcake order place --item '6 vanilla' --item '6 red velvet + frosting' \
                --pickup --due friday --slot 10:30 \
                --name 'Test Customer' --phone '07700 900123'
            """#,
            #"""
            cupcake order place --type chocolate --quantity 12 --frosting \
                --name 'Test Customer' --street '1 Example Street' \
                --city Springfield --zip 01101
            """#,
            #"""
            cupcake order place --item '1 celebration cake (8 inch) "Happy 40th"' \
                --pickup --name 'Test Customer' --phone '07700 900123'
            """#,
            "cupcake order place --file order.json",
        ]
    ) { session in
        let draft = try await GivenOrder(session)
        let placing = OrderPlacer(session: session, givenKey: session.given.value(keyOption) ?? draft.saved?.key)
        do {
            guard let prompt = Prompt(session.given) else { return try await placing.place(draft, as: nil) }
            try await placing.place(after: OrderInterview(draft, session: session, prompt: prompt))
        } catch { throw draft.explaining(error) }
    }
}

private struct OrderPlacer {
    let session: Session
    let givenKey: String?

    /// Places the order as it was read back. If it has changed by then, it is read back again.
    func place(after interview: OrderInterview) async throws {
        var interview = interview
        try await interview.begin()
        while let quote = try await interview.confirmedQuote(mayBeRetry: givenKey != nil) {
            if try await interview.isCurrent(quote) {
                do { return try await place(interview.draft, as: quote) } catch let failure as CommandError {
                    guard failure.status == .refused, try await !interview.isCurrent(quote) else { throw failure }
                }
            }
            Screen.error.say([Line("The price, the day or the slot has changed, so nothing is placed yet.", .caution)])
        }
        try await place(interview.draft, as: nil)
    }

    func place(_ draft: GivenOrder, as quote: Quote?) async throws {
        var draft = draft
        let key = givenKey ?? randomKey()
        var retryOptions = "--key \(shellQuoted(key))"
        // Naming the day and the slot that were shown keeps the order from getting others. But a retry must name what
        // its first try did, so an order with a key of the user's own is sent as it was given.
        if let quote, givenKey == nil, draft.saved == nil {
            if draft.fields.dueDate == nil { retryOptions += " --due \(quote.dueDate)" }
            if draft.fields.slot == nil, let slot = quote.slot { retryOptions += " --slot \(slot)" }
            draft.fields.dueDate = quote.dueDate
            draft.fields.slot = quote.slot
        }
        let total = draft.saved?.expectedTotalCents ?? quote?.totalCents
        let change = KeyedChange(
            call: .place(draft.order, key: key, expectedTotalCents: total, override: draft.isOverride), verb: "placed",
            retry: "repeat the same order with \(retryOptions)", hasGivenKey: givenKey != nil)
        let reply = try await change.make(in: session)
        let clock = await session.clock()
        try change.show(reply, in: session) { order, isRepeat in
            let heading = isRepeat ? "Order \(order.number) was already placed." : "Placed order \(order.number)."
            return [Line(heading, .good)] + order.details(on: clock)
        }
    }
}
