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
    package var isPreview = false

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
        let method = reader.fields.method("method", required: true)
        let reference = reader.fields.text("reference")
        let key = reader.key()
        let isPreview = reader.fields.optional("preview") == true
        guard let order, let cents, let method else { return nil }
        self.init(order, cents: cents, method: method, reference: reference, key: key)
        self.isPreview = isPreview
    }

    package func writeArguments(to writer: inout JSONWriter) {
        writer.member("order", order)
        writer.member("cents", cents)
        writer.member("method", method)
        writer.member("reference", reference)
        writer.member("key", key)
        writer.member("preview", isPreview ? true : nil)
    }
}

package struct VoidPayment: Operation {
    package typealias Reply = OrderReply

    package static let name = OperationName.orderVoid
    package static let permission = Permission.takePayments
    package static let workload = Workload.change

    package let order: OrderReference
    /// The index of the mistake among the order's payments.
    package let payment: Int
    /// The method by which to record the same amount again.
    package var method: String?
    package var key: String?
    package var isPreview = false

    package init(_ order: OrderReference, payment: Int) {
        self.order = order
        self.payment = payment
    }

    package init?(_ reader: inout RequestReader) {
        let order: OrderReference? = reader.fields.required("order")
        let payment = reader.fields.number("payment", in: 0...Int.max, required: true)
        method = reader.fields.method("method", required: false)
        key = reader.key()
        isPreview = reader.fields.optional("preview") == true
        guard let order, let payment else { return nil }
        self.order = order
        self.payment = payment
    }

    package func writeArguments(to writer: inout JSONWriter) {
        writer.member("order", order)
        writer.member("payment", payment)
        writer.member("method", method)
        writer.member("key", key)
        writer.member("preview", isPreview ? true : nil)
    }
}

extension Fields {
    /// How money moved, in lower case. Sent blank, it is a fault even where it may be left out.
    mutating func method(_ key: StaticString, required: Bool) -> String? {
        text(key, limit: 32, required: required || json[key] != nil)?.lowercased()
    }
}
