import CupcakeProtocol
import CupcakeValues
import HTTP
import JSON

extension Route {
    /// `taker` is nil in a gateway without a key.
    static func cards(_ taker: CardTaker?, perMinute: Int) -> [Route] {
        // Each request can cost a call to Stripe, which limits those.
        let limit = RateLimit("requests to pay", perMinute: perMinute)
        return [
            Route("POST", "/api/orders/{id}/checkout", .anyoneOrStaff, path: "order", query: ["all"]) {
                try await $0.checkout(with: taker, within: limit)
            },
            Route("POST", "/api/orders/{id}/checkout/refresh", .anyoneOrStaff, GetOrder.self, path: "order") {
                try await $0.refreshPayment(with: taker, within: limit)
            },
        ]
    }
}

extension RouteContext {
    fileprivate func checkout(with taker: CardTaker?, within limit: RateLimit) async throws -> HTTPResponse {
        let isForAll = try read(input.query) { $0.optional("all") == true }
        // This shows that the sender may see the order. The rest is done with the gateway's own rights.
        let order = try await daemon.send(.relaying(GetOrder.self) { input.writeArguments(to: &$0, omitting: ["all"]) })
        guard let taker else {
            throw ErrorResponse.invalid([
                FieldFault("method", .notOffered, "cards are not taken here; pay the shop directly")
            ])
        }
        try limit.takeToken(for: request.address)
        let payment = try await taker.checkout(order: order.reply.order.number, isForAll: isForAll)
        return .success { writer in
            writer.member("url", payment.url)
            writer.member("cents", payment.cents)
            writer.member("currency", payment.currency)
            writer.member("test", payment.isLive ? nil : true)
        }
    }

    /// Responds with the order, after asking Stripe about its open payment.
    fileprivate func refreshPayment(with taker: CardTaker?, within limit: RateLimit) async throws -> HTTPResponse {
        let answer = try await ask(GetOrder.self)
        guard let taker, answer.reply.order.cards.contains(where: \.isOpenPayment) else { return answer.response() }
        try limit.takeToken(for: request.address)
        await taker.refresh(answer.reply.order)
        return try await relay(GetOrder.self)
    }
}
