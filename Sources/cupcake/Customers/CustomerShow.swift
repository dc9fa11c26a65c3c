import Arguments
import CupcakeClient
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
        let heading = prose("What we hold about you on \(today.inFull): \(counted(orders.count, "order"))")
        let details = orders.map {
            [Line("Order \($0.number)", .strong)] + $0.details(on: ShopClock(zone: shop.timeZone))
        }
        try session.show(json: orders.json, or: sections([shop.letterhead, heading] + details))
        customer.warnOfOthers()
        let noted = zip(customer.orders, orders).filter { $0 != $1 }.map(\.0)
        guard !noted.isEmpty else { return }
        Screen.error.warn("what staff noted on \(noted.numbersInWords) is left out; --staff-notes includes it")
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
