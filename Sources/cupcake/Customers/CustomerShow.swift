import Arguments
import CupcakeClient
import CupcakeProtocol
import JSON

private let staffNotesOption = Option(
    "staff-notes", help: "Include what staff noted: their notes, payments' references and credits' reasons")

extension Command {
    static let customerShow = Command(
        "show", summary: "Print everything that a customer's orders hold, to give to them",
        details: """
            An order is theirs if its email address, phone number or name is one of those given, as a whole. Other
            orders that may be theirs are named in a warning. With --json it prints the same for a program to read.
            """,
        operands: [CustomerOrders.operand], options: [staffNotesOption],
        examples: ["cupcake customer show customer@example.com '07700 900123' > their-data.txt"]
    ) { session in
        let customer = try await CustomerOrders(session)
        let orders = customer.orders.map { session.given.has(staffNotesOption) ? $0 : $0.withoutStaffNotes() }
        let (shop, today) = try await (session.fetch(.shop), session.fetch(.hello).today)
        var histories: [[ShopEvent]] = []
        for order in orders {
            let events = try await session.fetch(.historyWithDetails(of: order)).reply.events
            histories.append(events.compactMap { $0.forCustomer(withStaffNotes: session.given.has(staffNotesOption)) })
        }
        let clock = ShopClock(zone: shop.timeZone)
        let heading = prose("What we hold about you on \(today.inFull): \(counted(orders.count, "order"))")
        let details: [[Line]] = zip(orders, histories).flatMap { order, events in
            [
                [Line("Order \(order.number)", .strong)] + order.details(on: clock),
                lines(of: events, in: order.currency, on: clock),
            ]
        }
        try session.show(json: json(of: orders, with: histories), or: sections([shop.letterhead, heading] + details))
        customer.warnOfOthers()
        let noted = zip(customer.orders, orders).filter { $0 != $1 }.map(\.0)
        guard !noted.isEmpty else { return }
        Screen.error.warn("what staff noted on \(noted.numbersInWords) is left out; --staff-notes includes it")
    }
}

private func lines(of events: [ShopEvent], in currency: String, on clock: ShopClock) -> [Line] {
    labelled(
        prose: events.map { event in
            let texts = [event.action(currency: currency)] + event.changesInWords
            return (event.at.map(clock.minute) ?? "", texts.joined(separator: "\n"))
        })
}

private func json(of orders: [Order], with histories: [[ShopEvent]]) -> String {
    JSONWriter.text { writer in
        writer.member("ok", true)
        writer.objects("orders", orders) { $1.writeMembers(to: &$0) }
        writer.objects("events", Array(histories.joined())) { $1.writeMembers(to: &$0) }
    }
}

extension Call where Value == Answer<GetHistory.Reply> {
    /// An amended order's history holds what its personal details were before.
    fileprivate static func historyWithDetails(of order: Order) -> Call {
        var history = GetHistory(.id(order.id))
        history.withDetails = true
        return .asking(history)
    }
}

extension ShopEvent {
    /// Without the names of staff, which are not the customer's data. Nil if it changed only a note that is left out.
    fileprivate func forCustomer(withStaffNotes: Bool) -> ShopEvent? {
        var event = self
        (event.by, event.approvedBy) = (nil, nil)
        guard !withStaffNotes else { return event }
        let note = OrderField.staffNote.description
        event.changes.removeAll { $0.field == note }
        event.changed.removeAll { $0 == note }
        return changed == [note] ? nil : event
    }
}

extension [Order] {
    /// The orders as a reply that says `ok`.
    var json: String {
        JSONWriter.text { writer in
            writer.member("ok", true)
            writer.objects("orders", self) { $1.writeMembers(to: &$0) }
        }
    }
}
