import Sodium

/// When an event happened, and at whose request.
package struct Stamp: Sendable {
    package let at: Timestamp
    /// The person who acted, or else the client's name, or on ipc the Unix user.
    package let by: String
    package let isByCustomer: Bool
    package var isOverride = false
    /// The owner whose PIN allowed it.
    package var approvedBy: String?
    /// Whether the event confirmed an order that awaited payment.
    package var confirmsOrder = false

    package init(at: Timestamp, by: String, isByCustomer: Bool = false) {
        self.at = at
        self.by = by
        self.isByCustomer = isByCustomer
    }
}

/// What one record of the journal holds: an event, and its stamp. Records of format 1 may have no stamp.
package struct EventRecord: Sendable {
    package let event: Event
    package let stamp: Stamp?

    package init(_ event: Event, stamp: Stamp?) {
        self.event = event
        self.stamp = stamp
    }

    /// The same record without its personal details, or nil if it has none.
    package func withoutDetails() -> EventRecord? {
        switch event {
        case .order(let event): event.withoutDetails().map { EventRecord(.order($0), stamp: stamp) }
        case .favorite(.changed): EventRecord(.favorite(.blankChange), stamp: stamp.map { .nameless(at: $0.at) })
        case .favorite(.synced): EventRecord(.favorite(.blankSync), stamp: nil)
        case .consumer(.putAside(let stuck)) where stuck.event.user != nil:
            EventRecord(.consumer(.putAside(stuck.withoutList())), stamp: stamp)
        default: nil
        }
    }

    /// The event as histories and consumers are told it, or nil if it is of no concern to them.
    package func published(at sequence: Int) -> ShopEvent? {
        guard var published = event.published else { return nil }
        published.cursor = sequence
        published.at = stamp?.at ?? event.placedAt
        published.by = stamp?.by
        published.approvedBy = stamp?.approvedBy
        published.isByCustomer = stamp?.isByCustomer ?? false
        published.isOverride = stamp?.isOverride ?? false
        published.confirmsOrder = stamp?.confirmsOrder ?? false
        published.number = event.orderNumber
        // A sequence number can come again if the data is lost and an older copy restored. The rest then differs.
        let numbers = [published.at?.secondsSince1970 ?? 0, published.number ?? 0, published.cents ?? 0]
        let words = [published.kind.rawValue, published.user ?? "", published.resort ?? ""]
        var text = (numbers.map(String.init) + words).joined(separator: "/")
        let digest = UInt64(text.withUTF8(Sodium.blake2b) >> 64)
        published.id = String(sequence) + "-" + withUnsafeBytes(of: digest.bigEndian, Sodium.hex)
        return published
    }
}

extension Event {
    /// A placed order has its time already, so its stamp leaves that out.
    package var placedAt: Timestamp? {
        if case .order(.placed(let placement)) = self { placement.order.placedAt } else { nil }
    }

    /// Nil if it is of no concern to histories and consumers.
    var publishedKind: ShopEvent.Kind? {
        switch self {
        case .order(.placed): .orderPlaced
        case .order(.amended): .orderAmended
        case .order(.paid(let entry)): entry.isRefund ? .orderRefunded : .orderPaid
        case .order(.credited): .orderCredited
        case .order(.voided): .orderVoided
        case .order(.card(let entry)): entry.bookKind.map { ShopEvent.Kind(rawValue: "order." + $0.rawValue) }
        case .order(.updated), .kitchen: .orderUpdated
        case .order(.erased): .orderErased
        case .favorite(.changed(let change, _)): change.isFavorite ? .favoriteAdded : .favoriteRemoved
        case .favorite(.blankChange): .favoriteErased
        case .order(.erasedOutsideJournal), .order(.skipped), .order(.dayBegan), .favorite, .stock, .sandwich,
            .consumer, .settings, .staff, .cards:
            nil
        }
    }

    fileprivate var published: ShopEvent? {
        guard var published = publishedKind.map(ShopEvent.init) else { return nil }
        switch self {
        case .order(.placed(let placement)):
            published.isImported = placement.isImported
            published.isWalkIn = placement.order.terms.isWalkIn
            published.isAwaitingPayment = placement.order.terms.prepayment != nil
        case .order(.amended(let amendment)):
            published.changed = amendment.changed.map(\.description)
            published.revision = amendment.order.revision
            published.isAwaitingPayment = amendment.order.terms.prepayment != nil
        case .order(.card(let entry)):
            published.card = entry.subject
            published.cents = entry.subject.cents
            published.method = CardTransfer.method
        case .order(.paid(let entry)):
            published.cents = abs(entry.payment.cents)
            published.method = entry.payment.method
        case .order(.credited(let entry)):
            published.cents = entry.credit.cents
            published.refundCents = entry.refund.map { -$0.cents }
            published.method = entry.refund?.method
        case .order(.voided(let entry)):
            published.payment = entry.index
            published.cents = abs(entry.reversal.cents)
            published.method = entry.reversal.method
            published.isRefund = entry.reversal.cents > 0
            published.newMethod = entry.newMethod
        case .order(.updated(let update)):
            published.status = update.status
            published.keepCents = update.keptCents > 0 ? update.keptCents : nil
            published.isHoldEnded = update.isHoldEnded
        case .kitchen(let event):
            published.status = event.status
        case .favorite(.changed(let change, _)):
            published.user = change.user
            published.resort = change.resort
        case .order(.erased), .order(.erasedOutsideJournal), .order(.skipped), .order(.dayBegan), .favorite, .stock,
            .sandwich, .consumer, .settings, .staff, .cards:
            break
        }
        return published
    }
}
