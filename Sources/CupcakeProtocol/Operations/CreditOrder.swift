import CupcakeValues
import JSON

package struct CreditOrder: Operation {
    package typealias Reply = OrderReply

    package static let name = OperationName.orderCredit
    package static let permission = Permission.refund
    package static let workload = Workload.change

    package let order: OrderReference
    package private(set) var credit = CreditRequest()
    package var key: String?
    package var isPreview = false

    package init(_ order: OrderReference, _ credit: CreditRequest) {
        self.order = order
        self.credit = credit
    }

    package init?(_ reader: inout RequestReader) {
        let order: OrderReference? = reader.fields.required("order")
        let faultCount = reader.fields.faults.count
        credit.cents = reader.fields.number("cents", in: 1...Menu.largestTotalCents)
        credit.items = Self.items(in: &reader.fields)
        credit.includesDelivery = reader.fields.optional("delivery") == true
        let hasLines = !credit.items.isEmpty || credit.includesDelivery
        if credit.cents != nil, hasLines {
            reader.fields.fault("cents", .disagreement, "cannot stand beside items or delivery; send one or the other")
        } else if credit.cents == nil, !hasLines, reader.fields.faults.count == faultCount {
            reader.fields.fault("cents", .required, "is required, unless items or delivery say what is credited")
        }
        credit.reason = reader.fields.text("reason")
        credit.refundMethod = reader.fields.method("refundMethod", required: false)
        key = reader.key()
        isPreview = reader.fields.optional("preview") == true
        guard let order else { return nil }
        self.order = order
    }

    private static func items(in fields: inout Fields) -> [Credit.Item] {
        let list = fields.raw("items")
        guard list?.array?.count ?? 0 <= OrderForm.mostItems else {
            fields.fault("items", .outOfRange, "can have at most \(OrderForm.mostItems) entries")
            return []
        }
        var named: Set<Int> = []
        return fields.objects(list, at: "items") { fields in
            let index = fields.number("index", in: 0...Int.max, required: true)
            let quantity = fields.number("quantity", in: 1...Menu.largestQuantity, required: true)
            fields.refuseUnusedMembers()
            if let index, !named.insert(index).inserted {
                fields.fault("index", .disagreement, "names an item for the second time; give one quantity for it")
            }
            guard let index, let quantity else { return nil }
            return Credit.Item(index: index, quantity: quantity)
        } ?? []
    }

    package func writeArguments(to writer: inout JSONWriter) {
        writer.member("order", order)
        writer.member("cents", credit.cents)
        if !credit.items.isEmpty { writer.objects("items", credit.items) { $1.writeMembers(to: &$0) } }
        writer.member("delivery", credit.includesDelivery ? true : nil)
        writer.member("reason", credit.reason)
        writer.member("refundMethod", credit.refundMethod)
        writer.member("key", key)
        writer.member("preview", isPreview ? true : nil)
    }
}
