import CupcakeValues
import JSON

/// What a payment and a refund both take.
package struct PaymentArguments: Sendable {
    package let order: OrderReference
    package let cents: Int
    package let method: String
    package let reference: String?
    package let key: String?

    package init(_ order: OrderReference, cents: Int, method: String, reference: String?, key: String?) {
        self.order = order
        self.cents = cents
        self.method = method
        self.reference = reference
        self.key = key
    }
}

/// Recording money that has changed hands.
package protocol MoneyOperation: Operation where Reply == OrderReply {
    var arguments: PaymentArguments { get }

    init(_ arguments: PaymentArguments)
}

extension MoneyOperation {
    package static var workload: Workload { .change }

    package init?(_ reader: inout RequestReader) {
        let order: OrderReference? = reader.fields.required("order")
        let cents = reader.fields.number("cents", in: 1...Menu.largestTotalCents, required: true)
        let method = reader.fields.text("method", limit: 32, required: true)?.lowercased()
        let reference = reader.fields.text("reference")
        let key = reader.key()
        guard let order, let cents, let method else { return nil }
        self.init(PaymentArguments(order, cents: cents, method: method, reference: reference, key: key))
    }

    package func writeArguments(to writer: inout JSONWriter) {
        writer.member("order", arguments.order)
        writer.member("cents", arguments.cents)
        writer.member("method", arguments.method)
        writer.member("reference", arguments.reference)
        writer.member("key", arguments.key)
    }
}

package struct PayOrder: MoneyOperation {
    package static let name = OperationName.orderPay
    package static let permission = Permission.takePayments

    package let arguments: PaymentArguments

    package init(_ arguments: PaymentArguments) { self.arguments = arguments }
}

package struct RefundOrder: MoneyOperation {
    package static let name = OperationName.orderRefund
    package static let permission = Permission.refund

    package let arguments: PaymentArguments

    package init(_ arguments: PaymentArguments) { self.arguments = arguments }
}
