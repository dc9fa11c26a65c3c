import JSON

/// Money on its way from a card or back to it, as far as Stripe has got with it. It has no personal details.
///
/// It counts in the books exactly while its state is `succeeded`.
package struct CardTransfer: Equatable, Sendable {
    package enum Kind: String, CaseIterable, JSONReadable, Sendable {
        case payment, refund
        /// The card's holder asks their bank for the money back. It succeeds if the shop loses.
        case dispute
    }

    package enum State: String, CaseIterable, JSONReadable, Sendable {
        case pending, succeeded, failed
    }

    /// The method of a payment or a refund by card.
    package static let method = "stripe"
    /// How long a page for paying stays open. Stripe needs at least half of this to be left when it makes the page.
    package static let pageSeconds = 3600
    package static let longestText = 2048

    /// The random key that Stripe is asked with, or Stripe's own id if the shop did not ask for this.
    package var id: String
    package let kind: Kind
    package var state = State.pending
    package var cents: Int
    package let currency: String
    /// False if it was made with a test key, so that no real money moves.
    package let isLive: Bool
    package let since: Timestamp
    /// Stripe's id for the page, the refund or the dispute. Nil until Stripe is known to have it.
    package var stripeID: String?
    /// Stripe's id for the payment, which its refunds and disputes name too.
    package var paymentID: String?
    /// Why it failed.
    package var problem: String?

    // Only a pending payment has the rest.

    /// What Stripe's page calls the payment, and where it sends the customer afterwards. A retry must repeat both.
    package var title: String?
    package var returnURL: String?
    /// Stripe's page.
    package var url: String?
    /// Whether the page must be closed, because it no longer asks for the right amount or its time is up.
    package var isWithdrawn = false

    package init(id: String, kind: Kind, cents: Int, currency: String, isLive: Bool, since: Timestamp) {
        self.id = id
        self.kind = kind
        self.cents = cents
        self.currency = currency
        self.isLive = isLive
        self.since = since
    }

    /// What it adds to the money that the shop has.
    package var countedCents: Int { state != .succeeded ? 0 : kind == .payment ? cents : -cents }

    package var isOpenPayment: Bool { kind == .payment && state == .pending }

    /// Whether the shop has asked for it, and Stripe is not yet known to have it.
    package var isUnsent: Bool { state == .pending && stripeID == nil }

    /// Whether it is a refund that somebody made in Stripe's dashboard.
    package var isFromDashboard: Bool { kind == .refund && id == stripeID }

    /// The same transfer once it has failed.
    package func failing(_ problem: String? = nil) -> CardTransfer {
        var failed = self
        (failed.state, failed.problem) = (.failed, problem)
        return failed
    }

    /// The same transfer without the members about its page.
    package func withoutPage() -> CardTransfer {
        var plain = self
        (plain.title, plain.returnURL, plain.url, plain.isWithdrawn) = (nil, nil, nil, false)
        return plain
    }
}

/// Records have this form too, so a member's meaning never changes.
extension CardTransfer: JSONReadable {
    package static var expectation: String { "a card's payment, refund or dispute" }

    package init?(json: JSON) {
        guard let id = json["id"]?.string, let kind: Kind = json.read("kind"), let state: State = json.read("state"),
            let cents = json.cents("cents"), cents > 0, let currency = json["currency"]?.string,
            let since: Timestamp = json.read("since"),
            json.members.allSatisfy({ $0.value.string?.utf8.count ?? 0 <= Self.longestText })
        else { return nil }
        self.init(
            id: id, kind: kind, cents: cents, currency: currency, isLive: json["test"]?.bool != true, since: since)
        self.state = state
        for (key, path) in Self.texts { self[keyPath: path] = json[key]?.string }
        isWithdrawn = json["withdrawn"]?.bool ?? false
    }

    package func writeMembers(to writer: inout JSONWriter) {
        writer.member("id", id)
        writer.member("kind", kind.rawValue)
        writer.member("state", state.rawValue)
        writer.member("cents", cents)
        writer.member("currency", currency)
        writer.member("test", isLive ? nil : true)
        writer.member("since", since)
        for (key, path) in Self.texts { writer.member(key, self[keyPath: path]) }
        writer.member("withdrawn", isWithdrawn ? true : nil)
    }

    private static var texts: [(StaticString, WritableKeyPath<CardTransfer, String?>)] {
        [
            ("stripeId", \.stripeID), ("paymentId", \.paymentID), ("problem", \.problem), ("title", \.title),
            ("returnUrl", \.returnURL), ("url", \.url),
        ]
    }
}

extension CardTransfer {
    /// Such as "A refund of $5.00 to the card is pending".
    package var inWords: String {
        let amount = Currency(currency).display(cents)
        let refund = "A refund of \(amount) to the card" + (isFromDashboard ? ", made in Stripe's dashboard," : "")
        let words =
            switch (kind, state) {
            case (.payment, .pending): "A card payment of \(amount) has been started, and has not arrived"
            case (.payment, .succeeded): "A card payment of \(amount) has arrived"
            case (.payment, .failed): "A card payment of \(amount) was not made"
            case (.refund, .pending): "\(refund) is pending"
            case (.refund, .succeeded): "\(refund) has been sent"
            case (.refund, .failed): "\(refund) has failed"
            case (.dispute, .pending): "The card's holder disputes \(amount)"
            case (.dispute, .succeeded): "A dispute has taken \(amount) back from the shop"
            case (.dispute, .failed): "A dispute over \(amount) has ended, and the shop keeps the money"
            }
        return words + (problem.map { ": " + $0 } ?? "") + (isLive ? "" : " (a test)")
    }
}
