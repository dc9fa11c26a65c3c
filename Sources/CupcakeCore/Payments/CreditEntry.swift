/// A credit with its refund, as the journal has it. They share a record, so that a crash cannot part them.
package struct CreditEntry: Sendable {
    package static let mostForOrder = 20

    package let number: Int
    /// The hash of the caller's key.
    package let key: Token?
    package private(set) var credit: Credit
    /// All that is left of the order, so that no later version has to work that out in just the same way.
    package let left: Charges
    /// The method that the caller named, even if nothing was overpaid.
    package let refundMethod: String?
    package private(set) var refundCents: Int
    /// The pending refunds that take the place of `refundCents`, if the money goes back to a card.
    package private(set) var cardRefunds: [CardTransfer] = []

    package init(number: Int, key: Token?, credit: Credit, left: Charges, refundMethod: String?, refundCents: Int) {
        self.number = number
        self.key = key
        self.credit = credit
        self.left = left
        self.refundMethod = refundMethod
        self.refundCents = refundCents
    }

    package mutating func refund(toCards refunds: [CardTransfer]) { (refundCents, cardRefunds) = (0, refunds) }

    var refund: Payment? {
        guard let refundMethod, refundCents > 0 else { return nil }
        return Payment(cents: -refundCents, method: refundMethod, reference: nil, day: credit.day)
    }

    /// Whether the request is a retry of this credit.
    package func isRepeated(by request: CreditRequest, isErased: Bool) -> Bool {
        request.items == credit.items && request.includesDelivery == credit.includesDelivery
            && request.cents ?? credit.cents == credit.cents && request.refundMethod == refundMethod
            && (isErased || request.reason == credit.reason)
    }

    func withoutDetails() -> CreditEntry {
        var blank = self
        blank.credit.reason = nil
        return blank
    }
}

extension OrderBook {
    /// Decides on a credit. The terms and the money must be the order's as it is now.
    package func credit(
        _ agreed: OrderRevision, with money: OrderMoney, as request: CreditRequest, key: Token?, on day: Day
    )
        throws(Refusal) -> CreditEntry
    {
        let order = Order(agreed, progress: progress(of: try entry(of: agreed.number)), money: money)
        try checkCreditable(order)
        var left = money.credits.last?.left ?? Charges(of: agreed.terms)
        var faults = left.faults(in: request, on: order) + order.faults(inKeeping: request.reason, named: "reason")
        guard faults.isEmpty else { throw Refusal(faults: faults) }

        if let cents = request.cents { left.remove(cents: cents) }
        if request.includesDelivery { left.removeDelivery() }
        for item in request.items { left.remove(item) }
        var credit = Credit(cents: order.costCents - left.totalCents, day: day)
        (credit.items, credit.includesDelivery, credit.reason) = (
            request.items, request.includesDelivery, request.reason
        )
        let refundCents =
            request.refundMethod == nil ? 0 : max(0, credit.cents - order.balanceCents - order.pendingRefundCents)
        if let method = request.refundMethod, refundCents > 0 {
            faults = self.faults(inAdding: 1, to: order, by: method, named: "refundMethod")
            guard faults.isEmpty else { throw Refusal(faults: faults) }
        }
        return CreditEntry(
            number: order.number, key: key, credit: credit, left: left, refundMethod: request.refundMethod,
            refundCents: refundCents)
    }

    private func checkCreditable(_ order: Order) throws(Refusal) {
        guard order.status == .delivered else {
            let advice = order.status.isOpen ? "amend it or its discount" : "set what the shop keeps of it"
            throw Refusal(
                .conflict, "order \(order.number) is \(order.status), and only a delivered one is credited; \(advice)")
        }
        guard order.credits.count < CreditEntry.mostForOrder else {
            throw Refusal(limitOn: "order", "an order can have \(CreditEntry.mostForOrder) credits")
        }
        try checkRoom()
    }
}

extension Charges {
    /// Where the request asks for more than is left.
    fileprivate func faults(in request: CreditRequest, on order: Order) -> [FieldFault] {
        var faults: [FieldFault] = []
        if let cents = request.cents, cents > totalCents {
            let cost = Currency(order.currency).display(totalCents)
            faults.append(FieldFault("cents", .outOfRange, "is more than the \(cost) that order \(order.number) costs"))
        }
        for (place, item) in request.items.enumerated() {
            let left = quantity(ofItem: item.index)
            if !order.items.indices.contains(item.index) {
                faults.append(
                    FieldFault("items[\(place)].index", .outOfRange, "must be from 0 to \(order.items.count - 1)"))
            } else if item.quantity > left {
                let message = left > 0 ? "is more than the \(left) that can be credited" : "has all been credited"
                faults.append(FieldFault("items[\(place)].quantity", .outOfRange, message))
            }
        }
        if request.includesDelivery, !hasDelivery {
            let message = order.totals.deliveryCents > 0 ? "has been credited already" : "has no fee on this order"
            faults.append(FieldFault("delivery", .disagreement, message))
        }
        return faults
    }
}
