/// Something that happened to an order or a list of favorites. It has no customer's details, and no order's id.
public struct ShopEvent: Equatable, Identifiable, Sendable {
    /// What happened. It is not an enum, so that a later daemon can add a kind.
    public struct Kind: RawRepresentable, Hashable, Sendable {
        /// The kind as the protocol writes it, such as `order.placed`.
        public let rawValue: String

        /// A kind by its name in the protocol.
        public init(rawValue: String) { self.rawValue = rawValue }

        /// An order was accepted.
        public static let orderPlaced = Kind(rawValue: "order.placed")
        /// An order's fields were changed.
        public static let orderAmended = Kind(rawValue: "order.amended")
        /// An order's status was changed, by a person or by the kitchen.
        public static let orderUpdated = Kind(rawValue: "order.updated")
        /// A payment was recorded.
        public static let orderPaid = Kind(rawValue: "order.paid")
        /// A refund was recorded.
        public static let orderRefunded = Kind(rawValue: "order.refunded")
        /// A delivered order's cost was lowered, and perhaps some of it refunded in the same step.
        public static let orderCredited = Kind(rawValue: "order.credited")
        /// A payment or a refund was taken back, and perhaps recorded again by another method.
        public static let orderVoided = Kind(rawValue: "order.voided")
        /// A refund to a card was asked for or has failed, or a dispute was opened or decided.
        public static let orderCard = Kind(rawValue: "order.card")
        /// An order's personal details were removed.
        public static let orderErased = Kind(rawValue: "order.erased")
        /// A resort was added to a list.
        public static let favoriteAdded = Kind(rawValue: "favorite.added")
        /// A resort was removed from a list.
        public static let favoriteRemoved = Kind(rawValue: "favorite.removed")
        /// A resort was added to a list, or removed from it, and that list has since been erased.
        public static let favoriteErased = Kind(rawValue: "favorite.erased")

        /// Every kind that this version knows.
        public static let all = [
            orderPlaced, orderAmended, orderUpdated, orderPaid, orderRefunded, orderCredited, orderVoided, orderCard,
            orderErased, favoriteAdded, favoriteRemoved, favoriteErased,
        ]

        package var isAboutFavorites: Bool { rawValue.hasPrefix("favorite.") }
    }

    /// One value that an event changed, in words for a person.
    public struct Change: Equatable, Sendable {
        /// Such as `slot` or `total`.
        public let field: String
        /// The old value, if there was one.
        public let from: String?
        /// The new value, if there is one.
        public let to: String?

        package init(field: String, from: String?, to: String?) {
            self.field = field
            self.from = from
            self.to = to
        }
    }

    /// What happened.
    public let kind: Kind
    /// Its place among all events. Later events have higher cursors, though not every number is used.
    public package(set) var cursor = 0
    /// No other event has this.
    public package(set) var id = ""
    /// When it happened. Nil for a record of format 1, which does not say.
    public package(set) var at: Timestamp?
    /// The person who acted, or else the client's name, or on ipc the Unix user. Nil for a record of format 1, which does not say.
    public package(set) var by: String?
    /// The owner whose PIN allowed it.
    public package(set) var approvedBy: String?
    /// Whether it was done with a customer's rights, rather than by staff.
    public package(set) var isByCustomer = false
    /// Whether staff passed over the shop's rules to do it.
    public package(set) var isOverride = false
    /// The order's number.
    public package(set) var number: Int?
    /// Whether a placed order came from an import.
    public package(set) var isImported = false
    /// Whether a placed order was sold over the counter.
    public package(set) var isWalkIn = false
    /// The status that an order was updated to.
    public package(set) var status: OrderStatus?
    /// The fields that were amended.
    public package(set) var changed: [String] = []
    /// The revision that an amendment made.
    public package(set) var revision: Int?
    /// The amount that was paid, refunded, credited or voided.
    public package(set) var cents: Int?
    /// How it was paid or refunded.
    public package(set) var method: String?
    /// What was refunded together with a credit.
    public package(set) var refundCents: Int?
    /// What the shop keeps of an order that was cancelled.
    public package(set) var keepCents: Int?
    /// The index, among the order's payments, of the one that was voided.
    public package(set) var payment: Int?
    /// Whether what was voided is a refund.
    public package(set) var isRefund = false
    /// The method by which what was voided has been recorded again.
    public package(set) var newMethod: String?
    /// Whether an order that was placed or amended now waits for a payment.
    public package(set) var isAwaitingPayment = false
    /// Whether this confirmed an order that was waiting for a payment.
    public package(set) var confirmsOrder = false
    /// Whether an order was cancelled because it was not paid in time.
    public package(set) var isHoldEnded = false
    /// The payment, the refund or the dispute by card that it is about.
    package var card: CardTransfer?
    /// The old and new values, other than personal details. Only an order's history has them.
    public package(set) var changes: [Change] = []
    /// Whose favorites were changed.
    public package(set) var user: String?
    /// The id of the resort that was added or removed.
    public package(set) var resort: String?
    /// Whether the consumer has put this event aside and gone on, so that it now comes out of order.
    public package(set) var isRetry = false

    package init(_ kind: Kind) { self.kind = kind }
}
