/// A payment or a refund, as the journal has it.
package struct PaymentEntry: Sendable {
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
    package func record(_ payment: Payment, on order: Order, key: Token?) throws(Refusal)
        -> PaymentEntry
    {
        let display = Currency(order.currency).display
        if payment.cents > 0, payment.cents > order.balanceCents {
            let owed = order.balanceCents > 0 ? "only \(display(order.balanceCents)) is" : "nothing is"
            throw Refusal(faults: [
                FieldFault("cents", .outOfRange, "is more than the balance: \(owed) owed on order \(order.number)")
            ])
        }
        if payment.cents < 0, -payment.cents > order.paidCents {
            throw Refusal(faults: [
                FieldFault(
                    "cents", .outOfRange,
                    "is more than the \(display(order.paidCents)) that was paid for order \(order.number)")
            ])
        }
        guard order.payments.count < PaymentEntry.mostForOrder else {
            throw Refusal(limitOn: "order", "an order can have \(PaymentEntry.mostForOrder) payments and refunds")
        }
        let methods = tallies.paymentMethods
        guard methods.count < PaymentEntry.mostMethods || methods.contains(payment.method) else {
            throw Refusal(
                limitOn: "method",
                "the shop keeps at most \(PaymentEntry.mostMethods) methods; use one of \(Text.list(methods.sorted()))")
        }
        guard !order.isErased || payment.reference == nil else {
            let message = "cannot be kept, because order \(order.number) is erased; leave it out"
            throw Refusal(faults: [FieldFault("reference", .disagreement, message)])
        }
        return PaymentEntry(number: order.number, payment: payment, key: key)
    }
}
