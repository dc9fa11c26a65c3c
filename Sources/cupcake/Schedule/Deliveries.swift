import Arguments
import CupcakeClient
import CupcakeProtocol
import JSON

private let dueOption = Option.due(help: "The day to deliver on (today)")

extension Command {
    static let deliveries = Command(
        "deliveries", summary: "List a day's deliveries for the driver",
        details: """
            It shows each open delivery with its address, its phone number and what is owed, by slot and then by zip.
            Today's list has late orders too.
            """,
        options: [dueOption], examples: ["cupcake deliveries", "cupcake deliveries --due tomorrow"]
    ) { session in
        let asked = try await session.dueDay(dueOption)
        let today = try await session.fetch(.hello).today
        let day = asked ?? today
        var filter = OrderFilter(statuses: OrderStatus.allCases.filter(\.isOpen), dueDate: day == today ? nil : day)
        filter.handover = .delivery
        var orders: [Order] = []
        try await session.client.forEachOrder(matching: filter) { if $0.dueDate <= day { orders.append($0) } }
        orders.sort { $0.placeInRound < $1.placeInRound }
        try session.show(json: json(of: orders, on: day), or: text(of: orders, on: day))
    }
}

private func json(of orders: [Order], on day: Day) -> String {
    JSONWriter.text { writer in
        writer.member("ok", true)
        writer.member("dueDate", day.description)
        writer.objects("orders", orders) { $1.writeMembers(to: &$0) }
    }
}

private func text(of orders: [Order], on day: Day) -> [Line] {
    guard !orders.isEmpty else { return ["Nothing to deliver on \(day.inFull)."] }
    let owed = Dictionary(grouping: orders, by: \.currency).sorted { $0.key < $1.key }.map { currency, orders in
        money(orders.map { max($0.balanceCents, 0) }.reduce(0, &+), currency)
    }
    let count = counted(orders.count, "delivery", plural: "deliveries")
    return ["\(count) on \(day.inFull), with \(listed(owed)) to collect"]
        + orders.flatMap { [""] + stop(for: $0, on: day) }
}

private func stop(for order: Order, on day: Day) -> [Line] {
    let time = order.dueDate < day ? "late, from \(order.dueDate)" : order.slot?.description
    let heading: Line = "\("Order \(order.number)", .strong), \(time.map { "\($0), " } ?? "")\(order.status.label)"
    let owed = order.balanceCents > 0 ? money(order.balanceCents, order.currency) : "nothing"
    let rows = order.customerRows + [("Items", order.items.map(\.inWords).joined(separator: "\n")), ("Collect", owed)]
    return [heading] + clashLines(order.quote.clashesInWords) + labelled(prose: rows)
}

extension Order {
    fileprivate var placeInRound: (Day, Int, String, Int) { (dueDate, slot?.minutes ?? 0, displayZip, number) }
}
