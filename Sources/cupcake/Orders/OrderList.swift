import Arguments
import CupcakeClient
import CupcakeProtocol

private let afterOption = Option("after", value: "NUMBER", help: "Start after this order")
private let newestOption = Option("newest-first", help: "Start with the newest order")
private let limitOption = Option("limit", value: "N", help: "Stop after this many orders")

extension Command {
    static let orderList = Command(
        "list", summary: "List orders by number",
        options: OrderFilter.options + [newestOption, afterOption, limitOption],
        examples: [
            "cupcake order list --open", "cupcake order list --due tomorrow --pickup", "cupcake order list --unpaid",
            "cupcake order list --since 2030-01-01 --search springfield",
            "cupcake order list --search springfield --newest-first --limit 5",
        ]
    ) { session in
        var after = try session.given.integer(afterOption, in: 0...Int(UInt32.max))
        let limit = try session.given.integer(limitOption, in: 1...Int(UInt32.max)) ?? .max
        var filter = try await OrderFilter(session)
        filter.isNewestFirst = session.given.has(newestOption)
        var listing = Listing(asJSON: session.wantsJSON, isAboutBalances: filter.isUnpaid || filter.isOverpaid)
        repeat {
            let size = min(limit - listing.count, Request.largestPage)
            let reply = try await session.reply(to: .orders(filter, after: after, limit: size))
            try listing.add(reply)
            after = try reply.value.next
        } while after != nil && listing.count < limit
        try listing.finish(next: after)
    }
}

/// Prints pages as they come, as one table or as one reply.
private struct Listing {
    let asJSON: Bool
    let isAboutBalances: Bool
    private(set) var count = 0
    private var hasBegun = false
    private var table: OrderTable?

    init(asJSON: Bool, isAboutBalances: Bool) {
        self.asJSON = asJSON
        self.isAboutBalances = isAboutBalances
    }

    mutating func add(_ reply: Reply<OrderPage>) throws {
        let orders = try reply.value.orders
        defer {
            count += orders.count
            hasBegun = true
        }
        guard asJSON else {
            if count == 0 { table = OrderTable(suiting: orders, showsBalances: isAboutBalances) }
            return try Screen.output.write(table?.lines(orders) ?? [])
        }
        let position = ["epoch", "version"].map { #""\#($0)":\#(reply.json(of: $0) ?? "null")"# }.joined(separator: ",")
        let separator = count > 0 && !orders.isEmpty ? "," : ""
        let lead = hasBegun ? separator : #"{"ok":true,\#(position),"orders":["#
        try Screen.output.write(json: lead + (reply.json(of: "orders") ?? "[]").dropFirst().dropLast())
    }

    func finish(next: Int?) throws {
        if asJSON { return try Screen.output.write(json: #"],"next":\#(next.map(String.init) ?? "null")}"# + "\n") }
        if count == 0 { Screen.error.say(["No orders found."]) }
        if let next { Screen.error.say(["For more, add --after \(next)."]) }
    }
}
