/// What has become of an order since it was placed, besides its amendments, payments and credits.
package struct OrderProgress: BitwiseCopyable, Equatable, Sendable {
    package let status: OrderStatus
    package let isErased: Bool
    /// Whether a record of format 1 delivered it. That format had no payments, so its total counts as paid.
    let isSettled: Bool
    let isHeld: Bool
    private let kept: UInt32

    package static let new = OrderProgress(
        status: .accepted, isErased: false, isSettled: false, isHeld: false, keptCents: 0)

    init(status: OrderStatus, isErased: Bool, isSettled: Bool, isHeld: Bool, keptCents: Int) {
        self.status = status
        self.isErased = isErased
        self.isSettled = isSettled
        self.isHeld = isHeld
        kept = UInt32(clamping: keptCents)
    }

    /// What it costs if it is cancelled.
    var keptCents: Int { Int(kept) }

    /// The progress that an update would lead to, for a preview.
    package func after(_ update: StatusUpdate) -> OrderProgress {
        OrderProgress(
            status: update.status, isErased: isErased, isSettled: false, isHeld: false, keptCents: update.keptCents)
    }
}
