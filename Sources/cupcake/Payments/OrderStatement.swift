import Arguments
import CupcakeClient
import CupcakeProtocol

extension Command {
    static let orderStatement = Command(
        "statement", summary: "Print a customer's unpaid orders as one statement",
        details: """
            Any of the customer's orders names them. Another order is theirs if it has the same name, and the same
            phone number, email address or street. If the two have none of those to compare, the name is enough.
            """,
        operands: [.order], examples: ["cupcake order statement 1"]
    ) { session in
        let order = try await session.fetch(.order(session.given.operands[0]))
        guard let filter = Statement.filter(for: order) else {
            throw CommandError(Refusal(.conflict, "order \(order.number) is erased; name another of the customer's"))
        }
        var found: [Order] = []
        var after: Int?
        repeat {
            let page = try await session.fetch(.orders(filter, after: after, limit: Request.largestPage))
            found += page.orders
            after = page.next
        } while after != nil
        let statement = Statement(for: order, among: found)
        let (shop, today) = try await (session.fetch(.shop), session.fetch(.hello).today)
        try session.show(json: statement.orders.json, or: statement.lines(from: shop, on: today))
    }
}

extension Statement {
    fileprivate func lines(from shop: ShopInfo, on today: Day) -> [Line] {
        let table = Table.lines(
            [
                .init("Order", .number), .init("Due"), .init("Items", .text), .init("Cost", .number, optional: true),
                .init("Paid", .number, optional: true), .init("Owed", .number),
            ],
            rows.map { ["\($0.number)", $0.day, $0.items, $0.cost, $0.paid, $0.balance].map { Line($0) } })
        return sections([
            shop.letterhead, prose("Statement for \(customer)", today.inFull), table,
            orders.isEmpty ? ["Nothing is owed."] : [Line("To pay: \(listed(totals))", .strong)],
            prose(orders.isEmpty ? nil : shop.paymentNote),
        ])
    }
}
