/// One kind of thing that a caller may be allowed to do. A role is a set of these, and the daemon's `Caller` checks them.
package enum Permission: String, CaseIterable, Sendable {
    /// See the menu, the slots, the resorts and the sandwiches; keep one's own favorites; read an order by its id.
    case browse
    /// Quote and place an order. Amend or cancel one by its id, until the shop has begun on it or taken money for it.
    case order

    /// Read any order whole, by its number or in a list, and its history.
    case readOrders
    /// Claim an order, and move an order on or back. This does not cover cancelling it.
    case bake
    case markSoldOut
    /// Send `actingAs` or `session`, and read or end that session.
    case actAsStaff

    /// Amend or cancel any open order, write its `staffNote`, and sell to a walk-in.
    case changeOrders
    /// Also void a payment that one took on the same day.
    case takePayments
    case editSandwiches

    /// Give a discount, price a custom item, backdate or import an order, or override the shop's rules.
    case makeExceptions
    /// Record a refund, give a credit, keep a deposit, or void any payment.
    case refund
    case readReports
    case erase
    case changeSettings
    /// Add and remove people and devices, and sign people in.
    case manageStaff
    /// Read the event queue, and manage its consumers.
    case readEvents
    /// Send `onBehalfOf`, and use another's favorites.
    case actForCustomers
    /// Act for Stripe: open payments by card, and say what became of them.
    case takeCards
    /// See the daemon's status, and reload its settings.
    case administer
}

/// What one request needs because of its arguments, besides its operation's permission.
package struct FurtherNeeds: Sendable {
    package let permissions: [Permission]
    /// What a customer who lacks any of them is told.
    package let refusal: String

    /// Needs each permission whose condition is true.
    init(_ conditions: KeyValuePairs<Permission, Bool>, refusal: String) {
        permissions = conditions.compactMap { $0.value ? $0.key : nil }
        self.refusal = refusal
    }
}
