import CupcakeValues
import JSON

package typealias PayOrder = MoneyOperation<Paying>
package typealias RefundOrder = MoneyOperation<Refunding>

package enum Paying: OperationVariant { package static let name = OperationName.orderPay }
package enum Refunding: OperationVariant { package static let name = OperationName.orderRefund }

/// Records money that has changed hands.
package struct MoneyOperation<Variant: OperationVariant>: Operation {
    package typealias Reply = OrderReply

    package static var name: OperationName { Variant.name }
    package static var permission: Permission { name == .orderRefund ? .refund : .takePayments }
    package static var workload: Workload { .change }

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

    package init?(_ reader: inout RequestReader) {
        let order: OrderReference? = reader.fields.required("order")
        let cents = reader.fields.number("cents", in: 1...Menu.largestTotalCents, required: true)
        let method = reader.fields.text("method", limit: 32, required: true)?.lowercased()
        let reference = reader.fields.text("reference")
        let key = reader.key()
        guard let order, let cents, let method else { return nil }
        self.init(order, cents: cents, method: method, reference: reference, key: key)
    }

    package func writeArguments(to writer: inout JSONWriter) {
        writer.member("order", order)
        writer.member("cents", cents)
        writer.member("method", method)
        writer.member("reference", reference)
        writer.member("key", key)
    }
}
