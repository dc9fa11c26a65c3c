import CupcakeValues
import JSON

package struct AmendOrder: Operation {
    package typealias Reply = OrderReply

    package static let name = OperationName.orderAmend
    package static let permission = Permission.order
    package static let workload = Workload.change

    package let order: OrderReference
    package let revision: Int
    package let changes: OrderArgument
    package var key: String?
    package var expectedTotalCents: Int?
    package var isOverride = false
    /// Whether the reply is only to show what the order would become.
    package var isPreview = false

    package init(_ order: OrderReference, revision: Int, changes: OrderArgument) {
        self.order = order
        self.revision = revision
        self.changes = changes
    }

    package init?(_ reader: inout RequestReader) {
        let order: OrderReference? = reader.fields.required("order")
        let revision = reader.fields.number("revision", in: 1...Int.max, required: true)
        let changes = reader.changes()
        key = reader.key()
        expectedTotalCents = reader.fields.optional("expectedTotalCents")
        isOverride = reader.fields.optional("override") == true
        isPreview = reader.fields.optional("preview") == true
        guard let order, let revision, let changes else { return nil }
        self.order = order
        self.revision = revision
        self.changes = changes
    }

    package func furtherNeeds(of caller: String) -> FurtherNeeds? {
        FurtherNeeds(
            [
                // Whether a discount or a custom item is new can only be seen from the stored order.
                .changeOrders: !order.isID || changes.form.hasOwnPrices || changes.form.hasStaffNote,
                .makeExceptions: isOverride,
            ],
            refusal:
                "a customer may amend an order only by its id, with no override, discount, custom item or staffNote")
    }

    package func writeArguments(to writer: inout JSONWriter) {
        writer.member("order", order)
        writer.member("revision", revision)
        writer.member("key", key)
        writer.member("expectedTotalCents", expectedTotalCents)
        writer.member("override", isOverride ? true : nil)
        writer.member("preview", isPreview ? true : nil)
        changes.write("changes", to: &writer)
    }
}
