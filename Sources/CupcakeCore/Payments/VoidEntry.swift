/// The taking back of a payment or a refund that was recorded by mistake, as the journal has it.
package struct VoidEntry: Sendable {
    package let number: Int
    /// The hash of the caller's key.
    package let key: Token?
    /// The mistake's index among the order's payments.
    package let index: Int
    /// The opposite of the mistake, on the day of the void.
    package private(set) var reversal: Payment
    /// The method by which the same amount is recorded again, if only the method was wrong.
    package let newMethod: String?

    /// `cents` and `method` are the mistake's.
    package init(number: Int, key: Token?, index: Int, cents: Int, method: String, day: Day, newMethod: String?) {
        self.number = number
        self.key = key
        self.index = index
        self.newMethod = newMethod
        reversal = Payment(cents: -cents, method: method, reference: nil, day: day)
        reversal.voids = index
    }

    var replacement: Payment? {
        newMethod.map { Payment(cents: -reversal.cents, method: $0, reference: nil, day: reversal.day) }
    }
}

extension OrderBook {
    /// Decides on a void. The order must be as it is now.
    package func void(payment index: Int, of order: Order, newMethod: String?, key: Token?, on day: Day)
        throws(Refusal) -> VoidEntry
    {
        guard order.payments.indices.contains(index) else {
            let message =
                order.payments.isEmpty
                ? "order \(order.number) has no payments" : "must be from 0 to \(order.payments.count - 1)"
            throw Refusal(faults: [FieldFault("payment", .outOfRange, message)])
        }
        let mistake = order.payments[index]
        guard mistake.card == nil else {
            throw Refusal(.conflict, "Stripe really moved that money, so it cannot be voided; refund a payment instead")
        }
        guard !mistake.isVoided else { throw Refusal(.conflict, "that has been voided already") }
        guard mistake.voids == nil else {
            throw Refusal(.conflict, "that is itself a void; to undo it, record the payment or the refund again")
        }
        var faults = faults(
            inAdding: newMethod == nil ? 1 : 2, to: order, by: newMethod ?? mistake.method, named: "method")
        if newMethod == mistake.method {
            faults.append(FieldFault("method", .disagreement, "is \(mistake.method) already; name the right one"))
        }
        guard faults.isEmpty else { throw Refusal(faults: faults) }
        if newMethod == nil, mistake.cents > order.heldCents, mistake.cents > 0 {
            throw Refusal(.conflict, "some of that payment has been refunded; void the refund first")
        }
        if newMethod == nil, order.heldCents - mistake.cents > Menu.largestTotalCents {
            throw Refusal(.conflict, "more would then be paid than an order can cost; void a payment first")
        }
        return VoidEntry(
            number: order.number, key: key, index: index, cents: mistake.cents, method: mistake.method, day: day,
            newMethod: newMethod)
    }
}
