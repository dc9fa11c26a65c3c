/// What has become of an order since it was placed, besides its amendments, payments and credits.
package struct OrderProgress: BitwiseCopyable, Equatable, Sendable {
    /// What its status does not tell. An order awaits the prepayment that its terms name only while this is `none`.
    enum Mark: UInt8 {
        case none
        /// It has come back from the kitchen too often.
        case held
        /// It has awaited payment, and no longer does.
        case holdOver
        /// It is cancelled because it was not paid in time.
        case holdEnded
    }

    package let status: OrderStatus
    package let isErased: Bool
    /// Whether a record of format 1 delivered it. That format had no payments, so its total counts as paid.
    let isSettled: Bool
    private(set) var mark: Mark
    private let kept: UInt32

    package static let new = OrderProgress(
        status: .accepted, isErased: false, isSettled: false, mark: .none, keptCents: 0)

    init(status: OrderStatus, isErased: Bool, isSettled: Bool, mark: Mark, keptCents: Int) {
        self.status = status
        self.isErased = isErased
        self.isSettled = isSettled
        self.mark = mark
        kept = UInt32(clamping: keptCents)
    }

    /// What it costs if it is cancelled.
    var keptCents: Int { Int(kept) }

    /// The progress that an update would lead to, for a preview.
    package func after(_ update: StatusUpdate) -> OrderProgress {
        OrderProgress(
            status: update.status, isErased: isErased, isSettled: false, mark: .holdOver, keptCents: update.keptCents)
    }

    /// Takes in an amendment, which may make the order await payment again.
    package mutating func follow(_ amendment: Amendment) {
        if mark == .holdOver, amendment.order.terms.prepayment != nil { mark = .none }
    }
}
