import CupcakeValues
import JSON

package struct GetOrder: Operation {
    package typealias Reply = OrderReply

    package enum Target: Sendable {
        case order(OrderReference)
        /// The order that the caller placed with this key.
        case key(String)
    }

    /// Customers may share their keys with other customers, so a shorter key could be guessed.
    private static let shortestCustomerKey = 16

    package static let name = OperationName.orderGet
    package static let permission = Permission.browse
    package static let workload = Workload.read

    package let target: Target

    package init(_ target: Target) { self.target = target }

    package init?(_ reader: inout RequestReader) {
        let key = reader.key()
        let order: OrderReference? = key == nil ? reader.fields.required("order") : reader.fields.optional("order")
        if key != nil, order != nil { reader.fields.fault("key", .disagreement, "cannot stand beside order; send one") }
        guard let target = order.map(Target.order) ?? key.map(Target.key) else { return nil }
        self.target = target
    }

    private var isUnguessable: Bool {
        switch target {
        case .order(let order): order.isID
        case .key(let key): key.utf8.count >= Self.shortestCustomerKey
        }
    }

    package func furtherNeeds(of caller: String) -> FurtherNeeds? {
        FurtherNeeds(
            [.readOrders: !isUnguessable],
            refusal:
                "a customer may read an order only by its id, or by a key of \(Self.shortestCustomerKey) bytes or more")
    }

    package func writeArguments(to writer: inout JSONWriter) {
        switch target {
        case .order(let order): writer.member("order", order)
        case .key(let key): writer.member("key", key)
        }
    }
}

package struct GetHistory: Operation {
    package typealias Reply = EventsReply

    package static let name = OperationName.orderHistory
    package static let permission = Permission.readOrders
    package static let workload = Workload.read

    package let order: OrderReference
    /// Whether the old and new values of personal details are wanted too.
    package var withDetails = false

    package init(_ order: OrderReference) { self.order = order }

    package init?(_ reader: inout RequestReader) {
        let order: OrderReference? = reader.fields.required("order")
        withDetails = reader.fields.optional("details") == true
        guard let order else { return nil }
        self.order = order
    }

    package func furtherNeeds(of caller: String) -> FurtherNeeds? {
        FurtherNeeds([.erase: withDetails], refusal: "only an owner may ask for details")
    }

    package func writeArguments(to writer: inout JSONWriter) {
        writer.member("order", order)
        writer.member("details", withDetails ? true : nil)
    }
}

package struct UpdateOrder: Operation {
    package typealias Reply = OrderReply

    package static let name = OperationName.orderUpdate
    package static let permission = Permission.browse
    package static let workload = Workload.change

    package let order: OrderReference
    package let change: StatusChange
    package var isPreview = false

    package init(_ order: OrderReference, _ change: StatusChange) {
        self.order = order
        self.change = change
    }

    package init?(_ reader: inout RequestReader) {
        let order: OrderReference? = reader.fields.required("order")
        let status: OrderStatus? = reader.fields.required("status")
        let from: OrderStatus? = reader.fields.optional("from")
        let isOverride = reader.fields.optional("override") == true
        let keepCents = reader.fields.number("keepCents", in: 0...Menu.largestTotalCents)
        if keepCents != nil, let status, status != .cancelled {
            reader.fields.fault("keepCents", .disagreement, "is only for an order that is to be cancelled")
        }
        let isPreview = reader.fields.optional("preview") == true
        guard let order, let status else { return nil }
        var change = StatusChange(to: status, from: from, isOverride: isOverride)
        change.keepCents = keepCents
        self.init(order, change)
        self.isPreview = isPreview
    }

    package func furtherNeeds(of caller: String) -> FurtherNeeds? {
        let cancels = change.status == .cancelled
        return FurtherNeeds(
            [
                .readOrders: !order.isID, .order: cancels, .bake: !cancels || change.isOverride,
                .refund: change.keepCents != nil,
            ],
            refusal: "a customer may only cancel an order, by its id and with no override or keepCents")
    }

    package func writeArguments(to writer: inout JSONWriter) {
        writer.member("order", order)
        writer.member("status", change.status.rawValue)
        writer.member("from", change.from?.rawValue)
        writer.member("override", change.isOverride ? true : nil)
        writer.member("keepCents", change.keepCents)
        writer.member("preview", isPreview ? true : nil)
    }
}

package struct EraseOrder: Operation {
    package typealias Reply = OrderReply

    package static let name = OperationName.orderErase
    package static let permission = Permission.erase
    package static let workload = Workload.slowChange

    package let order: OrderReference

    package init(_ order: OrderReference) { self.order = order }

    package init?(_ reader: inout RequestReader) {
        guard let order: OrderReference = reader.fields.required("order") else { return nil }
        self.order = order
    }

    package func writeArguments(to writer: inout JSONWriter) { writer.member("order", order) }
}

package struct OrderReply: ReplyBody {
    package let order: Order
    /// Whether the request's key had done this already.
    package let isDuplicate: Bool

    package init(_ order: Order, isDuplicate: Bool = false) {
        self.order = order
        self.isDuplicate = isDuplicate
    }

    package init?(json: JSON) {
        guard let order = json["order"].flatMap(Order.init(json:)) else { return nil }
        self.init(order, isDuplicate: json["duplicate"]?.bool == true)
    }

    package func writeMembers(to writer: inout JSONWriter) {
        writer.object("order", order.writeMembers)
        writer.member("duplicate", isDuplicate ? true : nil)
    }
}
