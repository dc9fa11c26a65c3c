import CupcakeClient
import HTTP

extension Visit {
    /// The id in the path. Anyone could guess a number, so that takes staff.
    var order: String {
        get throws(Failure) {
            guard customer == nil || Int(subject) == nil else {
                throw .unauthorized("an order's number needs the staff token; use the id from its confirmation")
            }
            return subject
        }
    }

    func placeOrder(within limit: RateLimit) async throws(Failure) -> Response {
        let (confirmation, reply) = try await place(within: limit)
        let order = confirmation.order
        let additions = [
            ("id", json(order.id)), ("createdAt", json(order.placedAt.description)),
            ("confirmation", reply.json(of: "order")), ("warnings", reply.json(of: "warnings")),
        ]
        return Response(201, json: echo(adding: additions))
            .with(["Location": "/api/orders/\(order.id)", "Idempotent-Replayed": String(confirmation.isDuplicate)])
    }

    private func place(within limit: RateLimit) async throws(Failure) -> (Confirmation, Reply<Confirmation>) {
        let (order, key) = (NewOrder(json: body), request.headers["idempotency-key"] ?? randomKey())
        let total = try request.number("expectedTotalCents")
        do { try limit.take(for: request.address) } catch let tooMany {
            // A retry is owed its first answer. With a total that no order has, that is all that it can get.
            do { return try await ask(.place(order, key: key, expectedTotalCents: -1)) } catch {
                throw error.response.status == 409 ? tooMany : error
            }
        }
        var isPlaced = false
        defer { if !isPlaced { limit.giveBack(to: request.address) } }
        let answer = try await ask(.place(order, key: key, expectedTotalCents: total))
        isPlaced = !answer.value.isDuplicate
        return answer
    }

    /// The body's own bytes, so that an app can decode its model from them, and those additions that it has no key for.
    /// The daemon has accepted the body, so it is an object with members.
    private func echo(adding additions: [(name: String, value: String?)]) -> String {
        let own = (try? Members.read(body) { $0.names }) ?? []
        let members = additions.compactMap { name, value in
            own.contains(name) ? nil : value.map { ",\(json(name)):\($0)" }
        }
        let end = body.lastIndex(of: UInt8(ascii: "}")) ?? body.endIndex
        return String(decoding: body[..<end], as: UTF8.self) + members.joined() + "}"
    }

    func updateOrder() async throws(Failure) -> Response {
        let order = try order
        let status = try Members.read(body) {
            $0.required("status", OrderStatus.choices).flatMap(OrderStatus.init)
                ?? $0.fault("status", "unknown_value", "must be \(OrderStatus.choices)")
        }
        return try await relay(.update(order, to: status))
    }

    /// Sends the order whenever it has changed, until it is delivered or cancelled.
    /// It asks each second: the feed tells of everyone's orders, and cannot be followed on behalf of a customer.
    func followOrder() async throws(Failure) -> Response {
        let call = Call.order(try order)
        _ = try await ask(call)
        return try stream { stream in
            var sent: String?
            while true {
                let found = try? await ask(call)
                let order = found?.reply.json(of: "order")
                let event = order.map { #"{"event":"snapshot","order":\#($0)}"# } ?? #"{"event":"interrupted"}"#
                if event != sent { stream.send(event) }
                sent = event
                if found?.value.status.isOpen == false { return }
                try await Task.sleep(for: .seconds(1))
            }
        }
    }

    func listOrders() async throws(Failure) -> Response {
        let statuses = try request.parameter("status", OrderStatus.choices + ", or several with commas") { text in
            let statuses = text.split(separator: ",").map { OrderStatus(rawValue: String($0)) }
            return statuses.contains(nil) ? nil : statuses.compactMap(\.self)
        }
        let bound = "a date written YYYY-MM-DD, or a time written as 2030-01-31T09:30:00Z"
        let filter = OrderFilter(
            statuses: statuses ?? [], since: try request.parameter("since", bound, OrderFilter.Bound.init),
            until: try request.parameter("until", bound, OrderFilter.Bound.init), dueDate: try dueDate,
            search: request.text("search"))
        return try await relay(.orders(filter, after: request.number("after"), limit: request.number("limit")))
    }

    func showBakeSheet() async throws(Failure) -> Response {
        struct Line: Encodable {
            let flavor: String
            let orders, cakes, frosted, sprinkled: Int
        }
        let sheet = try await bakeSheet(due: dueDate)
        let lines = sheet.lines.map {
            Line(flavor: $0.flavor, orders: $0.orders, cakes: $0.cakes, frosted: $0.frosted, sprinkled: $0.sprinkled)
        }
        let heading = #""dueDate":"\#(sheet.dueDate)","lateOrders":\#(sheet.lateOrders)"#
        return Response(json: #"{"ok":true,\#(heading),"lines":\#(json(lines))}"#)
    }

    func markSoldOut() async throws(Failure) -> Response {
        let isSoldOut: Bool = try Members.read(body) { $0.required("soldOut", "true or false") }
        return try await relay(.mark(flavor: subject, soldOut: isSoldOut))
    }

    private var dueDate: Day? {
        get throws(Failure) { try request.parameter("dueDate", "a date written YYYY-MM-DD", Day.init) }
    }
}
