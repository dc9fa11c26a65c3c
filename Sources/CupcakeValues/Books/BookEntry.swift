import JSON

/// The difference that one change to an order made to the books. Every amount is in the currency's smallest unit.
public struct BookEntry: Equatable, Sendable {
    /// What the change was. It is not an enum, so that a later daemon can add a kind.
    public struct Kind: RawRepresentable, Hashable, Sendable {
        /// The kind as the protocol writes it.
        public let rawValue: String

        /// A kind by its name in the protocol.
        public init(rawValue: String) { self.rawValue = rawValue }

        /// The order was placed.
        public static let placed = Kind(rawValue: "placed")
        /// An amendment changed its price.
        public static let amended = Kind(rawValue: "amended")
        /// It was cancelled, or the amount that the shop keeps was set again.
        public static let cancelled = Kind(rawValue: "cancelled")
        /// It was opened again.
        public static let reopened = Kind(rawValue: "reopened")
        /// It was credited, perhaps with a refund.
        public static let credited = Kind(rawValue: "credited")
        /// A payment was recorded.
        public static let paid = Kind(rawValue: "paid")
        /// A refund was recorded.
        public static let refunded = Kind(rawValue: "refunded")
        /// A payment or a refund was taken back, and perhaps recorded again by another method.
        public static let voided = Kind(rawValue: "voided")
        /// A refund to a card was asked for or has failed, or a dispute was opened or decided. Money may not have moved.
        public static let card = Kind(rawValue: "card")

        /// Every kind that this version knows.
        public static let all = [placed, amended, cancelled, reopened, credited, paid, refunded, voided, card]
    }

    /// The shop's day that it is entered on.
    public let day: Day
    /// What the change was.
    public let kind: Kind
    /// An ISO 4217 code.
    public let currency: String
    /// The order's number.
    public package(set) var number = 0
    /// When the change was made. Nil for a record of format 1 that does not say.
    public package(set) var at: Timestamp?
    /// Who made it, as in an event.
    public package(set) var by: String?
    /// Whether it was made with a customer's rights, rather than by staff.
    public package(set) var isByCustomer = false
    /// The reason that staff gave for a credit, until the order is erased; or what became of a refund to a card or a
    /// dispute.
    public package(set) var reason: String?
    /// The change in sales, by rate.
    public package(set) var rates: [RateTotal] = []
    /// The money that moved.
    public package(set) var payments: [MethodTotal] = []

    package init(day: Day, kind: Kind, currency: String) {
        self.day = day
        self.kind = kind
        self.currency = currency
    }

    /// The change in sales, with their tax.
    public var revenueCents: Int { rates.reduce(0) { $0 &+ $1.grossCents } }
}

extension BookEntry.Kind: JSONReadable {
    package static var expectation: String { "one of " + all.map(\.rawValue).joined(separator: ", ") }

    package init?(json: JSON) {
        guard let kind = Self.all.first(where: { $0.rawValue == json.string }) else { return nil }
        self = kind
    }
}

extension BookEntry {
    package init?(json: JSON) {
        guard let day: Day = json.read("day"), let kind = json["kind"]?.string, let currency = json["currency"]?.string,
            let number = json["number"]?.int, let rates = json["rates"]?.all(RateTotal.init(json:)),
            let payments = json["payments"]?.all(MethodTotal.init(json:))
        else { return nil }
        self.init(day: day, kind: Kind(rawValue: kind), currency: currency)
        self.number = number
        self.rates = rates
        self.payments = payments
        at = json.read("at")
        by = json["by"]?.string
        isByCustomer = json["byCustomer"]?.bool ?? false
        reason = json["reason"]?.string
    }

    package func writeMembers(to writer: inout JSONWriter) {
        writer.member("day", day)
        if let at { writer.member("at", at) }
        writer.member("by", by)
        writer.member("byCustomer", isByCustomer ? true : nil)
        writer.member("number", number)
        writer.member("kind", kind.rawValue)
        writer.member("currency", currency)
        writer.member("reason", reason)
        writer.member("revenueCents", revenueCents)
        writer.objects("rates", rates) { $1.writeMembers(to: &$0) }
        writer.objects("payments", payments) { $1.writeMembers(to: &$0) }
    }
}
