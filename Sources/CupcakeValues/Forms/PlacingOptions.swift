/// What a request to quote or place an order says besides the order itself.
package struct PlacingOptions: Sendable {
    package enum Purpose: Sendable {
        /// The name, address and contact details may be left out.
        case quote
        case order
        /// An order carried over from elsewhere, whose due date may be nearer than the rules allow, or past.
        case backdatedOrder
    }

    package var purpose = Purpose.order
    package var isOverride = false
    package var isImported = false
    /// A walk-in is a pickup due today, and only what is sold out can stand in its way.
    package var isWalkIn = false
    /// A pause and the horizon hold only for customers.
    package var isByCustomer = false
    /// The caller cannot pay, so an order that would have to wait for payment is refused.
    package var cannotPay = false
    package var expectedTotalCents: Int?

    package init() {}
}
