import CupcakeClient
import CupcakeProtocol
import HTTP
import JSON

extension RouteContext {
    /// Places the order, and responds with it as the other routes of an order do.
    func placeOrder(within limits: OrderLimits) async throws(ErrorResponse) -> HTTPResponse {
        let answer = try await place(within: limits)
        return answer.response(status: 201).adding(headers: headers(for: answer.reply))
    }

    /// Places, pays and delivers a walk-in's order.
    func sellOverTheCounter() async throws(ErrorResponse) -> HTTPResponse {
        let method: String = try read(input.query) { $0.required("method") ?? "" }
        let answer = try await daemon.send(
            .relaying(PlaceOrder.self) { writer in
                input.writeArguments(to: &writer, omitting: ["method"])
                writer.member("walkIn", true)
                writer.object("payment") { $0.member("method", method) }
            })
        return answer.response(status: 201).adding(headers: headers(for: answer.reply))
    }

    /// Places the order, and responds with the request's own body, so that an app can decode its model from it.
    func placeAppOrder(within limits: OrderLimits) async throws(ErrorResponse) -> HTTPResponse {
        let answer = try await place(within: limits, canPay: false)
        let namesInBody = input.body.members.map(\.key.string)
        let additions = JSONWriter.object { writer in
            func add(_ name: String, _ value: JSON?) {
                guard let value, !namesInBody.contains(name) else { return }
                writer.key(text: name)
                writer.value(value)
            }
            add("id", answer.json["order"]?["id"])
            add("createdAt", answer.json["order"]?["placedAt"])
            add("confirmation", answer.json["order"])
            add("warnings", answer.json["warnings"])
        }
        // The two objects are joined as text, so that the body keeps its own spelling. An accepted body is never empty.
        let hasAdditions = additions.count > "{}".utf8.count
        let text = input.body.source.dropLast() + (hasAdditions ? "," : "").utf8 + additions.dropFirst()
        return HTTPResponse(201, type: "application/json", text).adding(headers: headers(for: answer.reply))
    }

    private func place(within limits: OrderLimits, canPay: Bool = true) async throws(ErrorResponse) -> Answer<
        OrderReply
    > {
        let placing: OrderLimits.Placing = { () throws(ErrorResponse) in
            try await daemon.send(
                .relaying(PlaceOrder.self) { writer in
                    input.writeArguments(to: &writer)
                    writer.member("cannotPay", canPay ? nil : true)
                })
        }
        guard !daemon.isStaff else { return try await placing() }
        return try await limits.admit(from: request.address, key: input.givenKey, daemon: daemon, placing)
    }

    private func headers(for placed: OrderReply) -> [String: String] {
        ["Location": "/api/orders/\(placed.order.id)", "Idempotent-Replayed": String(placed.isDuplicate)]
    }
}
