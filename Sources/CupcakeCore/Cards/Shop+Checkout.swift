/// What a gateway wants a page to pay on for.
package struct CheckoutRequest: Sendable {
    /// Whether to ask for the whole balance, although a deposit would do.
    package let isForAll: Bool
    package let isLive: Bool
    package let returnURL: String

    package init(isForAll: Bool, isLive: Bool, returnURL: String) {
        self.isForAll = isForAll
        self.isLive = isLive
        self.returnURL = returnURL
    }
}

extension Shop {
    package static let mostPagesForOrder = 50
    /// An older page is not handed out, since it might close while the customer is typing.
    private static let pageSecondsToUse = CardTransfer.pageSeconds / 3

    /// The order's one open payment, and the entry to commit first if that is new. One that comes back withdrawn must be
    /// closed at Stripe before another can be opened.
    package func checkout(_ order: Order, as request: CheckoutRequest, id: Token, at now: Moment) throws(Refusal)
        -> (payment: CardTransfer, entry: CardEntry?)
    {
        let cents = try centsToCharge(for: order, as: request, at: now)
        if var open = cards.unfinished[order.number]?.transfers.first(where: \.isOpenPayment) {
            let isTooOld = open.stripeID == nil && open.age(at: now) >= Self.pageSecondsToUse
            let isClosing = open.age(at: now) >= CardTransfer.pageSeconds - 300
            if open.cents != cents || open.isLive != request.isLive || isTooOld || isClosing { open.isWithdrawn = true }
            return (open, nil)
        }
        guard order.cards.count(where: { $0.kind == .payment }) < Self.mostPagesForOrder else {
            throw Refusal(limitOn: "order", "has had \(Self.mostPagesForOrder) tries at paying; pay the shop directly")
        }
        var new = CardTransfer(
            id: id.description, kind: .payment, cents: cents, currency: order.currency, isLive: request.isLive,
            since: now.timestamp)
        new.title =
            "\(presentation.name): " + (cents < order.balanceCents ? "deposit on " : "") + "order \(order.number)"
        new.returnURL = request.returnURL
        return (new, CardEntry(number: order.number, transfers: [new], day: entryDay(at: now)))
    }

    private func centsToCharge(for order: Order, as request: CheckoutRequest, at now: Moment) throws(Refusal) -> Int {
        let name = "order \(order.number)"
        guard let terms = cards.service.terms, terms.isLive == request.isLive else {
            throw Refusal(.unavailable, "the shop cannot take cards just now; try again later, or ask the shop")
        }
        guard order.balanceCents > 0 else {
            throw Refusal(.conflict, order.status == .cancelled ? "\(name) is cancelled" : "nothing is owed on \(name)")
        }
        guard !hasHoldRunOut(on: order.number, at: now) else {
            throw Refusal(.conflict, "the time to pay for \(name) is up; place a new order")
        }
        func refusal(_ field: String, _ kind: FieldFault.Kind, _ message: String) -> Refusal {
            Refusal(faults: [FieldFault(field, kind, message + "; pay the shop in another way")])
        }
        guard let least = terms.leastCents[order.currency] else {
            throw refusal("currency", .notOffered, "cards cannot be taken in \(order.currency)")
        }
        let deposit = request.isForAll ? nil : order.quote.prepayment.map { max($0.cents - order.paidCents, least) }
        let cents = min(deposit ?? .max, order.balanceCents)
        let display = Currency(order.currency).display
        guard cents >= least else {
            throw refusal("cents", .belowMinimum, "a card cannot be charged less than \(display(least))")
        }
        guard cents <= terms.mostCents else {
            throw refusal("cents", .outOfRange, "a card cannot be charged more than \(display(terms.mostCents))")
        }
        return cents
    }

    /// The transfers that a gateway should take further, by order. A page that nobody has been shown needs nothing
    /// until it is withdrawn.
    package func pendingTransfers(at now: Moment) -> [(number: Int, transfer: CardTransfer)] {
        cards.unfinished.filter { !$0.value.transfers.isEmpty }.sorted { $0.key < $1.key }.flatMap { number, state in
            state.transfers.compactMap { pending in
                guard pending.kind == .payment else { return (number, pending) }
                var page = pending
                let isTooOld = page.stripeID == nil && page.age(at: now) >= Self.pageSecondsToUse
                if isTooOld || hasHoldRunOut(on: number, at: now) { page.isWithdrawn = true }
                return page.isUnsent && !page.isWithdrawn ? nil : (number, page)
            }
        }
    }
}

extension CardTransfer {
    /// In seconds.
    package func age(at now: Moment) -> Int { now.timestamp.secondsSince1970 - since.secondsSince1970 }
}
