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

    /// Records a refund of at most what was paid. It leaves the order's cost as it is. For staff.
    public static func refund(
        _ order: String, cents: Int, method: String, reference: String? = nil, key: String = randomKey()
    ) -> Call {
        let operation = RefundOrder(OrderReference(order), cents: cents, method: method, reference: reference, key: key)
        return Call(operation, value: Confirmation.init)
    }

    /// Takes exactly this much off what a delivered order costs, shared over all that is left of it. For staff.
    ///
    /// With `refundMethod`, what is then overpaid is refunded in the same step. With `preview`, nothing is stored.
    public static func credit(
        _ order: String, cents: Int, refundMethod: String? = nil, reason: String? = nil, key: String = randomKey(),
        preview: Bool = false
    ) -> Call {
        var request = CreditRequest()
        (request.cents, request.refundMethod, request.reason) = (cents, refundMethod, reason)
        return credit(order, request, key: key, preview: preview)
    }

    /// Takes items, the fee for delivery or both off what a delivered order costs, with their own discount and tax.
    ///
    /// The other arguments are as for a credit of an amount.
    public static func credit(
        _ order: String, items: [Credit.Item], delivery: Bool = false, refundMethod: String? = nil,
        reason: String? = nil, key: String = randomKey(), preview: Bool = false
    ) -> Call {
        var request = CreditRequest()
        (request.items, request.includesDelivery) = (items, delivery)
        (request.refundMethod, request.reason) = (refundMethod, reason)
        return credit(order, request, key: key, preview: preview)
    }

    package static func credit(_ order: String, _ request: CreditRequest, key: String, preview: Bool) -> Call {
        var credit = CreditOrder(OrderReference(order), request)
        (credit.key, credit.isPreview) = (key, preview)
        return Call(credit, value: Confirmation.init)
    }

    /// Takes back a payment or a refund that was recorded by mistake, by its index in `payments`. For staff.
    ///
    /// With `method`, the same amount is recorded by that method in the same step. With `preview`, nothing is stored.
    public static func void(
        _ order: String, payment: Int, method: String? = nil, key: String = randomKey(), preview: Bool = false
    ) -> Call {
        var void = VoidPayment(OrderReference(order), payment: payment)
        (void.method, void.key, void.isPreview) = (method, key, preview)
        return Call(void, value: Confirmation.init)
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

    /// Cancels an order so that it still costs this much, such as a deposit, or sets that amount again. For staff.
    public static func cancel(_ order: String, keeping cents: Int, preview: Bool = false) -> Call {
        var change = StatusChange(to: .cancelled, from: nil, isOverride: false)
        change.keepCents = cents
        var update = UpdateOrder(OrderReference(order), change)
        update.isPreview = preview
        return Call(update, value: \.order)
    }
}

extension Call where Value == [ShopEvent] {
    /// Lists what has happened to an order, oldest first. For staff.
    public static func history(of order: String) -> Call { Call(GetHistory(OrderReference(order)), value: \.events) }
}
