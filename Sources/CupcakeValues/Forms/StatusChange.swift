/// A request to change an order's status.
package struct StatusChange: Sendable {
    package let status: OrderStatus
    /// The status that the caller last saw.
    package let from: OrderStatus?
    package let isOverride: Bool
    /// What a cancelled order is to cost.
    package var keepCents: Int?

    package init(to status: OrderStatus, from: OrderStatus?, isOverride: Bool) {
        self.status = status
        self.from = from
        self.isOverride = isOverride
    }
}
