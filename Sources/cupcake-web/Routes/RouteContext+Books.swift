import CupcakeClient
import CupcakeProtocol
import HTTP
import JSON
import Wording

extension RouteContext {
    /// The file is made whole in memory, so that a failure cannot leave one that looks complete.
    private static let maxExportedEntries = 200_000
    private static let maxOrdersInStatement = 1000

    func showReport() async throws(ErrorResponse) -> HTTPResponse {
        let basis: BookBasis = input.query.read("by") ?? .placed
        return try await ask(GetReport.self).response { $0.member("basis", basis.inWords) }
    }

    /// Responds with every entry of the period as CSV.
    func exportEntries() async throws(ErrorResponse) -> HTTPResponse {
        var csv = EntriesCSV()
        var count = 0
        var next: Int?
        repeat {
            let page = try await daemon.send(
                .relaying(ListEntries.self) { [next] writer in
                    input.writeArguments(to: &writer)
                    writer.member("after", next)
                    writer.member("limit", Request.largestPage)
                })
            count += page.reply.entries.count
            guard count <= Self.maxExportedEntries else {
                let message = "the period has over \(Self.maxExportedEntries) entries; download it in parts"
                throw ErrorResponse(Refusal(limitOn: "until", message))
            }
            for entry in page.reply.entries { csv.add(entry) }
            next = page.reply.next
        } while next != nil
        return HTTPResponse(type: "text/csv; charset=utf-8", csv.bytes)
            .adding(headers: ["Content-Disposition": #"attachment; filename="books.csv""#])
    }

    /// Responds with the unpaid orders of this order's customer.
    func showStatement() async throws(ErrorResponse) -> HTTPResponse {
        let order = try await ask(GetOrder.self).reply.order
        guard let filter = Statement.filter(for: order) else {
            throw ErrorResponse(.conflict, "order \(order.number) is erased; name another of the customer's")
        }
        var orders: [Order] = []
        var next: Int?
        repeat {
            let page = try await daemon.send(.orders(filter, after: next, limit: Request.largestPage))
            orders += Statement(for: order, among: page.orders).orders
            guard orders.count <= Self.maxOrdersInStatement else {
                let message = "the customer has over \(Self.maxOrdersInStatement) unpaid orders"
                throw ErrorResponse(Refusal(limitOn: "order", "\(message); use cupcake order statement"))
            }
            next = page.next
        } while next != nil
        return .success(Statement(for: order, among: orders).writeMembers)
    }
}

extension Statement {
    fileprivate func writeMembers(to writer: inout JSONWriter) {
        writer.member("customer", customer)
        writer.objects("rows", rows) { writer, row in
            writer.member("number", row.number)
            writer.member("day", row.day)
            writer.member("items", row.items)
            writer.member("cost", row.cost)
            writer.member("paid", row.paid)
            writer.member("balance", row.balance)
        }
        writer.member("totals", totals)
    }
}
