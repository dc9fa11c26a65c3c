/// What has become of some of an order's card transfers, as the journal has it. They share a record with the money
/// that they moved, so that a crash can part neither.
package struct CardEntry: Sendable {
    /// Each as it now is. The first is the one that the record is about.
    package let transfers: [CardTransfer]
    package let number: Int
    /// What the first has added to the money that the shop has, with this change.
    package let movedCents: Int
    package let day: Day
    /// The hash of the key that a refund was asked for with.
    package let key: Token?

    package init(number: Int, transfers: [CardTransfer], movedCents: Int = 0, day: Day, key: Token? = nil) {
        precondition(!transfers.isEmpty, "a card entry is about a transfer")
        self.number = number
        self.transfers = transfers
        self.movedCents = movedCents
        self.day = day
        self.key = key
    }

    var subject: CardTransfer { transfers[0] }

    var payment: Payment? {
        guard movedCents != 0 else { return nil }
        let method = CardTransfer.method + (subject.kind == .dispute ? " dispute" : "")
        var payment = Payment(cents: movedCents, method: method, reference: nil, day: day)
        payment.card = subject.kind
        return payment
    }

    /// Its kind in the books. Nil for what concerns neither them nor consumers: a page that is opened or closed, and
    /// Stripe's word that it has a refund which was already pending.
    var bookKind: BookEntry.Kind? {
        switch subject.kind {
        case .payment: movedCents > 0 ? .paid : nil
        case .refund where subject.state == .pending: subject.isUnsent || subject.isFromDashboard ? .card : nil
        case .refund: movedCents < 0 ? .refunded : .card
        case .dispute: .card
        }
    }
}

extension OrderBook {
    mutating func enter(_ entry: CardEntry) -> Undo {
        let payments = entry.payment.map { [$0] } ?? []
        return change(entry.number, on: .day(entry.day), adding: payments, isNoted: entry.bookKind != nil) {
            if !payments.isEmpty { $0.isStaffOnly = true }
            $0.changeCount &+= 1
        }
    }
}
