import Arguments
import CupcakeClient

private let addItemOption = Option(
    "add-item", value: "ITEM", help: "Add an item, and keep the others", repeatable: true)
private let revisionOption = Option(
    "revision", value: "N", help: "Refuse the change unless the order is at this revision")
private let keyOption = Option("key", value: "KEY", help: "Change it only once, however often this key is sent")

extension Command {
    static let orderAmend = Command(
        "amend", summary: "Change an order",
        details: """
            Only what you give is changed. --item replaces all the items, and empty text, as in --note '', clears a
            field. What was already in the order keeps its price. A discount comes off what one for quantity has left,
            and --discount '' takes it away. To lower what a delivered order costs, use `order credit`.

            On a terminal it shows the order as it would be, and asks first. If someone else amends the order in the
            meantime, nothing is changed.
            """,
        operands: [.order],
        options: [OrderOptions.item, addItemOption] + OrderOptions.details
            + [OrderOptions.override, revisionOption, keyOption, Prompt.yes],
        examples: [
            "cupcake order amend 1 --due saturday --slot 11:00", "cupcake order amend 1 --add-item '6 chocolate'",
            "cupcake order amend 1 --item '24 vanilla + sprinkles' --discount 10%",
        ]
    ) { session in
        let given = session.given
        try given.forbid(OrderOptions.item, with: [addItemOption])
        guard ([OrderOptions.item, addItemOption] + OrderOptions.details).contains(where: given.has) else {
            throw UsageError("say what to change, such as --due, --slot, --item or --note")
        }
        let givenRevision = try given.integer(revisionOption, in: 1...Int(UInt32.max))
        let order = try await session.fetch(.order(given.operands[0]))
        var changes = try await OrderOptions.fields(in: session) { order.currency }

        let itemOption = given.has(addItemOption) ? addItemOption : OrderOptions.item
        let kept = given.has(addItemOption) ? order.items : []
        changes.items = try await OrderOptions.items(of: itemOption, in: session).map { kept.map(NewItem.init) + $0 }
        let itemLabels =
            kept.map(\.inWords) + given.values(itemOption).map { OrderOptions.label(of: $0, in: itemOption) }
        do {
            try await amend(order, at: givenRevision ?? order.revision, with: NewOrder(changes), in: session)
        } catch {
            throw CommandError(error, summary: "the change was refused") {
                OrderOptions.label(of: $0, items: itemLabels)
            }
        }
    }
}

private func amend(_ order: Order, at revision: Int, with changes: NewOrder, in session: Session) async throws {
    let isOverride = session.given.has(OrderOptions.override)
    var total: Int?
    // A retry is of an earlier revision, and so has no preview.
    if let prompt = Prompt(session.given), revision == order.revision {
        let preview = try await session.fetch(
            .previewAmendment(order.id, revision: revision, changes: changes, override: isOverride))
        let details = preview.details(on: await session.clock())
        Screen.error.say([Line("Order \(order.number) would be:", .strong)] + details + [""])
        let question: Line = preview.clashes.isEmpty ? "Change the order?" : "Change the order, despite the clash?"
        guard try prompt.confirm(question) else { throw CommandError(.refused, "nothing was changed") }
        total = preview.totalCents
    }
    let givenKey = session.given.value(keyOption)
    let key = givenKey ?? randomKey()
    let change = KeyedChange(
        call: .amend(
            order.id, revision: revision, changes: changes, key: key, expectedTotalCents: total, override: isOverride),
        verb: "amended", retry: "repeat the same change with --revision \(revision) --key \(shellQuoted(key))",
        hasGivenKey: givenKey != nil)
    let reply = try await change.make(in: session)
    let clock = await session.clock()
    try change.show(reply, in: session) { amended, _ in
        let heading =
            amended.revision == order.revision
            ? "Order \(order.number) is already that way." : "Amended order \(order.number)."
        // Whoever was asked has just seen the whole order.
        return [Line(heading, .good)] + (total == nil ? amended.details(on: clock) : [amended.balanceLine])
    }
}
