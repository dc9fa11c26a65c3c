/// A payment or a refund, as the journal has it.
package struct PaymentEntry: Sendable {
    /// Refunds and voids count too.
    package static let mostForOrder = 100
    /// Reports keep a total for each.
    package static let mostMethods = 100

    package let number: Int
    package let payment: Payment
    /// The hash of the caller's key.
    package let key: Token?

    package init(number: Int, payment: Payment, key: Token?) {
        self.number = number
        self.payment = payment
        self.key = key
    }

    package var isRefund: Bool { payment.cents < 0 }

    /// Whether that is the payment which this one recorded, on whichever day it is sent again.
    package func isRepeated(by other: Payment, isErased: Bool) -> Bool {
        other.cents == payment.cents && other.method == payment.method
            && (isErased || other.reference == payment.reference)
    }

    func withoutDetails() -> PaymentEntry {
        var blank = payment
        blank.reference = nil
        return PaymentEntry(number: number, payment: blank, key: key)
    }
}

extension OrderBook {
    /// Decides on a payment, or on a refund if its amount is negative. The order must be as it is now.
    package func record(_ payment: Payment, on order: Order, key: Token?) throws(Refusal) -> PaymentEntry {
        let display = Currency(order.currency).display
        var faults = faults(inAdding: 1, to: order, by: payment.method, named: "method")
        if payment.cents > 0, payment.cents > order.balanceCents {
            let owed = order.balanceCents > 0 ? "only \(display(order.balanceCents)) is" : "nothing is"
            faults.append(
                FieldFault("cents", .outOfRange, "is more than the balance: \(owed) owed on order \(order.number)"))
        }
        if payment.cents < 0, -payment.cents > order.heldCents {
            let pending = order.pendingRefundCents > 0 ? " and is not already on its way back to a card" : ""
            let message =
                "is more than the \(display(order.heldCents)) that was paid for order \(order.number)\(pending)"
            faults.append(FieldFault("cents", .outOfRange, message))
        }
        faults += order.faults(inKeeping: payment.reference, named: "reference")
        guard faults.isEmpty else { throw Refusal(faults: faults) }
        return PaymentEntry(number: order.number, payment: payment, key: key)
    }

    /// The limits that so many more payments on the order, by this method, would pass.
    func faults(inAdding count: Int, to order: Order, by method: String, named field: String) -> [FieldFault] {
        var faults: [FieldFault] = []
        if order.payments.count + count > PaymentEntry.mostForOrder {
            let message = "an order can have \(PaymentEntry.mostForOrder) payments, refunds and voids"
            faults.append(FieldFault("order", .limitReached, message))
        }
        let methods = books.paymentMethods
        if methods.count >= PaymentEntry.mostMethods, !methods.contains(method) {
            let message =
                "the shop keeps at most \(PaymentEntry.mostMethods) methods; use one of \(Text.list(methods.sorted()))"
            faults.append(FieldFault(field, .limitReached, message))
        }
        return faults
    }
}

extension Order {
    /// What the shop has had for it, and is not sending back. Unlike `paidCents`, this covers what format 1 did not record.
    var heldCents: Int { costCents - balanceCents - pendingRefundCents }

    /// A note by staff may be personal, so an erased order takes none.
    func faults(inKeeping note: String?, named field: String) -> [FieldFault] {
        guard isErased, note != nil else { return [] }
        return [FieldFault(field, .disagreement, "cannot be kept, because order \(number) is erased; leave it out")]
    }
}
