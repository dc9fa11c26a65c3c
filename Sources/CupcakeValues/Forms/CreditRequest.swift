/// A request to lower what a delivered order costs. It has either `cents`, or items and the fee for delivery.
package struct CreditRequest: Sendable {
    package var cents: Int?
    package var items: [Credit.Item] = []
    package var includesDelivery = false
    package var reason: String?
    /// How to refund what is then overpaid. With none, the shop owes that.
    package var refundMethod: String?

    package init() {}
}
