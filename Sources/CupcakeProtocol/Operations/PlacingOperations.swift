import CupcakeValues
import JSON

package struct QuoteOrder: Operation {
    package typealias Reply = Quote

    package static let name = OperationName.orderQuote
    package static let permission = Permission.order
    package static let workload = Workload.read

    package let order: OrderArgument
    /// Only its purpose, its override and whether it is a walk-in count.
    package private(set) var options: PlacingOptions

    package init(_ order: OrderArgument, options: PlacingOptions) {
        self.order = order
        self.options = options
    }

    package init?(_ reader: inout RequestReader) {
        options = reader.placingOptions()
        // A quote for a backdated order is a trial of placing it, so it needs the address too.
        if reader.fields.optional("complete") != true, options.purpose == .order { options.purpose = .quote }
        guard let order = reader.order() else { return nil }
        self.order = order
    }

    package func furtherNeeds(of caller: String) -> FurtherNeeds? {
        order.furtherNeeds(with: options)
    }

    package func writeArguments(to writer: inout JSONWriter) {
        writer.member("complete", options.purpose == .quote ? nil : true)
        options.writeMembers(to: &writer)
        order.write("order", to: &writer)
    }
}

extension Quote: ReplyBody {}

package struct PlaceOrder: Operation {
    package typealias Reply = OrderReply

    package static let name = OperationName.orderPlace
    package static let permission = Permission.order
    package static let workload = Workload.change

    package let order: OrderArgument
    package let key: String?
    package private(set) var options: PlacingOptions
    /// How a walk-in is paid.
    package var method: String?

    package init(_ order: OrderArgument, key: String?, options: PlacingOptions) {
        self.order = order
        self.key = key
        self.options = options
    }

    package init?(_ reader: inout RequestReader) {
        let isBareOrder = reader.operationName == nil
        options = isBareOrder ? PlacingOptions() : reader.placingOptions()
        key = reader.key()
        options.expectedTotalCents = reader.fields.optional("expectedTotalCents")
        options.isImported = !isBareOrder && reader.fields.optional("imported") == true
        options.cannotPay = !isBareOrder && reader.fields.optional("cannotPay") == true
        if !isBareOrder { method = Self.method(in: &reader.fields, isWalkIn: options.isWalkIn) }
        guard let order = reader.order() else { return nil }
        self.order = order
    }

    private static func method(in fields: inout Fields, isWalkIn: Bool) -> String? {
        let payment = fields.raw("payment")
        if isWalkIn, payment == nil {
            fields.fault("payment", .required, #"is required for a walk-in, such as {"method": "cash"}"#)
        } else if !isWalkIn, payment?.asksForNothing == false {
            fields.fault("payment", .disagreement, "is only for a walk-in; record other payments with order.pay")
        }
        return fields.nested(isWalkIn ? payment : nil, at: "payment") { fields in
            defer { fields.refuseUnusedMembers() }
            return fields.method("method", required: true)
        }
    }

    package func furtherNeeds(of caller: String) -> FurtherNeeds? {
        order.furtherNeeds(with: options)
    }

    package func writeArguments(to writer: inout JSONWriter) {
        writer.member("key", key)
        writer.member("expectedTotalCents", options.expectedTotalCents)
        writer.member("imported", options.isImported ? true : nil)
        writer.member("cannotPay", options.cannotPay ? true : nil)
        if let method { writer.object("payment") { $0.member("method", method) } }
        options.writeMembers(to: &writer)
        order.write("order", to: &writer)
    }
}

extension RequestReader {
    fileprivate mutating func placingOptions() -> PlacingOptions {
        var options = PlacingOptions()
        if fields.optional("backdated") == true { options.purpose = .backdatedOrder }
        options.isOverride = fields.optional("override") == true
        options.isWalkIn = fields.optional("walkIn") == true
        return options
    }
}

extension PlacingOptions {
    fileprivate func writeMembers(to writer: inout JSONWriter) {
        writer.member("backdated", purpose == .backdatedOrder ? true : nil)
        writer.member("override", isOverride ? true : nil)
        writer.member("walkIn", isWalkIn ? true : nil)
    }
}

extension OrderArgument {
    fileprivate func furtherNeeds(with options: PlacingOptions) -> FurtherNeeds? {
        let isException = options.purpose == .backdatedOrder || options.isOverride || options.isImported
        return FurtherNeeds(
            [.changeOrders: options.isWalkIn || form.hasStaffNote, .makeExceptions: isException || form.hasOwnPrices],
            refusal:
                "only staff may import or backdate an order, override the shop's rules, give a discount, price a custom item, write a staffNote or sell to a walk-in"
        )
    }
}
