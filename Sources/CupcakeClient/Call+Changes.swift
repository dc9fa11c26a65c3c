import CupcakeProtocol
import CupcakeValues

/// An order is named by its id, or for staff by its number.
extension Call where Value == Confirmation {
    /// Changes an order that is at `revision`, once however often it is sent with this key.
    ///
    /// With `override`, which is for staff, the shop's rules and the menu's range do not apply.
    public static func amend(
        _ order: String, revision: Int, changes: NewOrder, key: String = randomKey(), expectedTotalCents: Int? = nil,
        override: Bool = false
    ) -> Call {
        let operation = changes.argument.map {
            var amend = AmendOrder(OrderReference(order), revision: revision, changes: $0)
            amend.key = key
            amend.expectedTotalCents = expectedTotalCents
            amend.isOverride = override
            return amend
        }
        return Call(operation, value: Confirmation.init)
    }

    /// Records a payment of at most the balance. `method` is a word such as `cash`. For staff.
    public static func pay(
        _ order: String, cents: Int, method: String, reference: String? = nil, key: String = randomKey()
    ) -> Call {
        let operation = PayOrder(OrderReference(order), cents: cents, method: method, reference: reference, key: key)
        return Call(operation, value: Confirmation.init)
    }

    /// Records a refund of at most what was paid. For staff.
    public static func refund(
        _ order: String, cents: Int, method: String, reference: String? = nil, key: String = randomKey()
    ) -> Call {
        let operation = RefundOrder(OrderReference(order), cents: cents, method: method, reference: reference, key: key)
        return Call(operation, value: Confirmation.init)
    }
}

extension Call where Value == Order {
    /// Checks and prices an amendment without making it, and gives the order as it would be.
    public static func previewAmendment(_ order: String, revision: Int, changes: NewOrder, override: Bool = false)
        -> Call
    {
        let operation = changes.argument.map {
            var amend = AmendOrder(OrderReference(order), revision: revision, changes: $0)
            amend.isOverride = override
            amend.isPreview = true
            return amend
        }
        return Call(operation, value: \.order)
    }

    /// Moves an order one step on, or cancels it, unless its status is no longer `from`. A customer may only cancel.
    ///
    /// With `override`, which is for staff, any status can follow any other. That is how to undo a change.
    public static func update(_ order: String, to status: OrderStatus, from: OrderStatus? = nil, override: Bool = false)
        -> Call
    {
        Call(
            UpdateOrder(OrderReference(order), StatusChange(to: status, from: from, isOverride: override)),
            value: \.order)
    }
}

extension Call where Value == [ShopEvent] {
    /// Lists what has happened to an order, oldest first. For staff.
    public static func history(of order: String) -> Call { Call(GetHistory(OrderReference(order)), value: \.events) }
}
