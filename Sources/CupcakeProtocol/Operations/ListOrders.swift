import CupcakeValues
import JSON

package struct ListOrders: Operation {
    package static let name = OperationName.orderList
    package static let permission = Permission.readOrders
    package static let workload = Workload.read

    package let filter: OrderFilter
    /// The number at which the previous page ended, or 0 for the first page.
    package let after: Int
    package let limit: Int

    package init(_ filter: OrderFilter, after: Int?, limit: Int?) {
        self.filter = filter
        self.after = after ?? 0
        self.limit = limit ?? 100
    }

    package init?(_ reader: inout RequestReader) {
        let isList = reader.fields.json["status"]?.kind == .array
        let choices: [StatusChoice]? =
            isList ? reader.fields.optional("status") : reader.fields.optional("status").map { [$0] }
        var filter = OrderFilter(
            statuses: OrderStatus.allCases.filter { status in choices?.contains { $0.statuses.contains(status) } == true
            },
            since: reader.fields.optional("since"), until: reader.fields.optional("until"),
            dueDate: reader.fields.optional("dueDate"), search: reader.fields.text("search"))
        filter.dueBefore = reader.fields.optional("dueBefore")
        filter.handover = reader.fields.optional("handover")
        filter.isUnpaid = reader.fields.optional("unpaid") == true
        filter.isOverpaid = reader.fields.optional("overpaid") == true
        filter.isNewestFirst = reader.fields.optional("newestFirst") == true
        self.init(
            filter, after: reader.fields.number("after", in: 0...Int.max),
            limit: reader.fields.number("limit", in: 1...Request.largestPage))
    }

    package func writeArguments(to writer: inout JSONWriter) {
        if !filter.statuses.isEmpty { writer.member("status", filter.statuses.map(\.rawValue)) }
        writer.member("since", filter.since?.description)
        writer.member("until", filter.until?.description)
        writer.member("dueDate", filter.dueDate?.description)
        writer.member("dueBefore", filter.dueBefore?.description)
        writer.member("search", filter.search)
        writer.member("handover", filter.handover?.rawValue)
        writer.member("unpaid", filter.isUnpaid ? true : nil)
        writer.member("overpaid", filter.isOverpaid ? true : nil)
        writer.member("newestFirst", filter.isNewestFirst ? true : nil)
        writer.member("after", after)
        writer.member("limit", limit)
    }

    package struct Reply: ReplyBody {
        package let orders: [Order]
        /// What to send as `after` for the next page, or nil if this is the last.
        package let next: Int?
        package let position: FeedPosition

        package init(orders: [Order], next: Int?, position: FeedPosition) {
            self.orders = orders
            self.next = next
            self.position = position
        }

        package init?(json: JSON) {
            guard let orders = json["orders"]?.all(Order.init(json:)), let position = FeedPosition(json: json)
            else { return nil }
            self.init(orders: orders, next: json["next"]?.int, position: position)
        }

        package func writeMembers(to writer: inout JSONWriter) {
            writer.array("orders", orders) { $0.object($1.writeMembers) }
            writer.member("next", orNull: next)
            position.writeMembers(to: &writer)
        }
    }
}

/// A status that a list can ask for: one of an order's, or `open` for the three that are.
private struct StatusChoice: JSONReadable {
    static var expectation: String { OrderStatus.expectation + ", open" }

    let statuses: [OrderStatus]

    init?(json: JSON) {
        statuses =
            json.string == "open" ? OrderStatus.allCases.filter(\.isOpen) : OrderStatus(json: json).map { [$0] } ?? []
        guard !statuses.isEmpty else { return nil }
    }
}
