import CupcakeValues

/// Who is mailed. Each is a destination of its own, so that a retry for one does not repeat the other's message.
enum Audience: String, CaseIterable {
    case customers = "email"
    case staff = "email-staff"
}

/// What an email tells of an order.
enum News {
    case placed, changed, ready, cancelled
    /// These two take back an earlier email, after staff have undone a change of status.
    case notReady, reinstated
    /// These are for the customer alone. A void takes back an earlier email about a payment or a refund.
    case paid, refunded, credited, voided
    /// The order only holds its place. It is `placed` once it has been paid for.
    case awaitingPayment
    /// A refund to a card has failed, or there is news of a dispute.
    case cardTrouble

    /// What the emails so far have led their reader to believe.
    private enum Belief {
        case open, ready, cancelled

        func updated(to status: OrderStatus, for audience: Audience) -> Belief {
            switch status {
            case .accepted, .preparing: .open
            case .ready: audience == .customers ? .ready : .open
            case .delivered: self == .cancelled ? .open : self
            case .cancelled: .cancelled
            }
        }
    }

    /// Nil if the event tells the audience nothing new. Only an event that `needsHistory` needs the order's `history`.
    init?(_ event: ShopEvent, history: [ShopEvent], for audience: Audience) {
        // Staff first hear of an order when it is confirmed.
        let isUnconfirmed =
            history.first?.isAwaitingPayment == true
            && !history.contains { $0.cursor < event.cursor && ($0.confirmsOrder || $0.status != nil) }
        if audience == .staff, isUnconfirmed, !event.confirmsOrder { return nil }
        if event.confirmsOrder, audience == .staff || event.status != .ready {
            self = .placed
        } else if event.isAwaitingPayment, audience == .customers {
            self = .awaitingPayment
        } else if event.kind == .orderCard {
            // A customer has heard only of a refund that reached Stripe.
            guard let card = event.card else { return nil }
            let hasFailed = card.kind == .refund && card.state == .failed
            guard audience == .staff ? hasFailed || card.kind == .dispute : hasFailed && card.stripeID != nil else {
                return nil
            }
            self = .cardTrouble
        } else {
            self.init(ofConfirmedOrder: event, history: history, for: audience)
        }
    }

    static func needsHistory(_ event: ShopEvent) -> Bool { event.status != nil || event.isAwaitingPayment }

    private init?(ofConfirmedOrder event: ShopEvent, history: [ShopEvent], for audience: Audience) {
        guard let status = event.status else {
            guard let news = Self.of(event), audience == .customers || !news.isAboutMoney,
                audience == .staff || event.changed != [OrderField.staffNote.description]
            else { return nil }
            self = news
            return
        }
        let earlier = history.filter { $0.cursor < event.cursor }.compactMap(\.status)
        let before = earlier.reduce(Belief.open) { $0.updated(to: $1, for: audience) }
        switch (before, before.updated(to: status, for: audience)) {
        case (.open, .open), (.ready, .ready), (.cancelled, .cancelled): return nil
        case (_, .ready): self = .ready
        case (_, .cancelled): self = .cancelled
        case (.ready, .open): self = .notReady
        case (.cancelled, .open): self = .reinstated
        }
    }

    private static func of(_ event: ShopEvent) -> News? {
        switch event.kind {
        case .orderPlaced: .placed
        case .orderAmended: .changed
        case .orderPaid: .paid
        case .orderRefunded: .refunded
        case .orderCredited: event.refundCents == nil ? .credited : .refunded
        // A change of method leaves the amount that was acknowledged as it is.
        case .orderVoided: event.newMethod == nil ? .voided : nil
        default: nil
        }
    }

    var isAboutMoney: Bool { [.paid, .refunded, .credited, .voided].contains(self) }

    /// Words that follow "Your order", such as `is ready`. They are true of an order that has this status now.
    func phrase(whenOrderIs status: OrderStatus) -> String {
        guard isOvertaken(by: status) else { return tenses.present }
        let now =
            switch status {
            case .accepted, .preparing: self == .ready ? "is not ready yet" : "is going ahead"
            case .ready: "is ready now"
            case .delivered: "has since been handed over"
            case .cancelled: "has since been cancelled"
            }
        return "\(tenses.past), but \(now)"
    }

    /// Whether the order has changed since, so that this news alone would be untrue. That happens to a late message.
    func isOvertaken(by status: OrderStatus) -> Bool {
        switch self {
        case .placed, .changed, .reinstated: status == .cancelled
        case .ready: status != .ready && status != .delivered
        case .notReady: status != .accepted && status != .preparing
        case .cancelled: status != .cancelled
        case .paid, .refunded, .credited, .voided, .awaitingPayment, .cardTrouble: false
        }
    }

    private var tenses: (present: String, past: String) {
        switch self {
        case .placed: ("is confirmed", "was confirmed")
        case .changed: ("has changed", "was changed")
        case .ready: ("is ready", "was marked as ready")
        case .cancelled: ("is cancelled", "was cancelled")
        case .notReady: ("is not ready yet", "was not ready")
        case .reinstated: ("is going ahead after all", "was going ahead")
        case .paid: ("has a payment", "had a payment")
        case .refunded: ("has a refund", "had a refund")
        case .credited: ("has a credit", "had a credit")
        case .voided: ("has a correction", "had a correction")
        case .awaitingPayment: ("is waiting for payment", "was waiting for payment")
        case .cardTrouble: ("has news of a card payment", "had news of a card payment")
        }
    }
}
