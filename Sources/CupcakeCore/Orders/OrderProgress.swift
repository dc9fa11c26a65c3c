/// What has become of an order since it was placed, besides its amendments and payments.
package struct OrderProgress: BitwiseCopyable, Equatable, Sendable {
    package let status: OrderStatus
    package let isErased: Bool
    /// Whether a record of format 1 delivered it. That format had no payments, so nothing counts as owed.
    let isSettled: Bool
    let isHeld: Bool

    package static let new = OrderProgress(status: .accepted, isErased: false, isSettled: false, isHeld: false)

    func balance(totalCents: Int, paidCents: Int) -> Int {
        isSettled ? 0 : (status == .cancelled ? 0 : totalCents) - paidCents
    }
}
