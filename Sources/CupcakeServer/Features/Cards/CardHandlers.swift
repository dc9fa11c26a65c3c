import CupcakeCore
import CupcakeProtocol
import Sodium

extension OpenCheckout: HandledOperation {
    func handle(in context: RequestContext<Self>) throws(Refusal) -> Answer<Reply> {
        try context.withCurrentOrder(order) { stored throws(Refusal) in
            let request = CheckoutRequest(isForAll: isForAll, isLive: isLive, returnURL: returnURL)
            let (payment, entry) = try context.shop.checkout(
                stored.order, as: request, id: context.engine.newToken(), at: context.now)
            if let entry { try context.commit(.card(entry), to: stored) }
            let origin = CardOrigin(number: stored.number, shopID: context.shop.cards.service.shopID, tag: stored.tag)
            return .reply(Reply(payment: payment, origin: origin))
        }
    }
}

extension RecordCard: HandledOperation {
    func handle(in context: RequestContext<Self>) throws(Refusal) -> Answer<Reply> {
        let context = context.stamped(as: "Stripe")
        guard context.shop.orders[origin.number] != nil else { return try record(on: nil, in: context) }
        return try context.withCurrentOrder(.number(origin.number)) { stored throws(Refusal) in
            let isItsOrder = origin.tag.map { $0 == stored.tag } ?? stored.order.cards.contains { $0.id == transfer.id }
            return try record(on: isItsOrder ? stored : nil, in: context)
        }
    }

    private func record(on stored: StoredOrder?, in context: RequestContext<Self>) throws(Refusal) -> Answer<Reply> {
        let shop = context.shop
        // Another shop may use the same Stripe account.
        guard stored != nil || origin.shopID != nil && origin.shopID == shop.cards.service.shopID else {
            return .reply(Reply(unsent: []))
        }
        for event in shop.record(transfer, on: stored?.order, at: context.now) {
            if case .order(let event) = event, let stored {
                try context.commit(event, to: stored)
            } else {
                try context.commit(event)
            }
        }
        let pending = stored.flatMap { shop.cards.unfinished[$0.number]?.transfers } ?? []
        return .reply(Reply(unsent: pending.filter(\.isUnsent).map(\.id)))
    }
}

extension GetCardWork: HandledOperation {
    func handle(in context: RequestContext<Self>) throws(Refusal) -> Answer<Reply> {
        let context = context.stamped(as: "cupcaked")
        let (shop, now, gateways) = (context.shop, context.now, context.features.cards)
        let service = shop.cards.service
        // With a test key anybody can pay with a made-up card, so it never takes the place of a live one.
        if terms?.isLive == false, service.terms?.isLive == true {
            throw Refusal(.conflict, "another gateway takes real cards, so this one's test key is not used")
        }
        gateways.hear(from: gateway, hasKey: terms != nil, problem: problem, at: now)
        guard let terms else { return .reply(Reply()) }
        if terms != service.terms {
            let shopID = service.shopID ?? context.engine.newToken().description
            try context.commit(.cards(.offered(terms, shopID: shopID)))
            gateways.forgetSweeps()
        }
        if let swept, gateways.finishSweep(until: swept) { try context.commit(.cards(.swept(swept))) }
        guard problem == nil else { return .reply(Reply()) }
        // After a restore, only a sweep can tell that an order has been paid.
        if gateways.hasSwept {
            for update in shop.endHolds(at: now) { try context.commit(.order(.updated(update))) }
        }
        var reply = Reply()
        // A live key can do nothing with a test's transfer but give it up, and a test key must not touch a live one.
        let pending = shop.pendingTransfers(at: now).filter { terms.isLive || !$0.transfer.isLive }
        reply.transfers = gateways.takeDue(of: pending, limit: limit, at: now)
        if !isSweeping { reply.sweep = gateways.takeSweep(after: shop.cards.service.sweptAt, for: gateway, at: now) }
        return .reply(reply)
    }
}

extension StoredOrder {
    /// As in `CardOrigin`.
    fileprivate var tag: String { Sodium.digest(agreed.id) }
}

extension RequestContext {
    /// The same request, with its events recorded under another name than the gateway's.
    fileprivate func stamped(as name: String) -> Self {
        RequestContext(engine: engine, request: request, caller: caller.named(name))
    }
}
