/// What memory holds about cards: whether they are taken, and whatever is not yet finished. A finished transfer is only
/// in its order's records.
package struct Cards: Sendable {
    /// How many orders may wait for payment at once.
    package static let mostHolds = 10_000
    /// How far back Stripe's events go.
    package static let historySeconds = 30 * 86400

    /// What is unfinished about one order.
    package struct Unfinished: Equatable, Sendable {
        /// Nil unless the order awaits payment.
        package var hold: Prepayment?
        /// Whether Stripe has failed to give the customer a page to pay on, so that the delay is not their fault.
        package var couldNotPay = false
        /// Its pending payments and refunds.
        package var transfers: [CardTransfer] = []

        package init() {}
    }

    /// What changes only through a `CardsEvent`.
    package struct Service: Sendable {
        /// Nil while no gateway takes cards.
        package fileprivate(set) var terms: CardTerms?
        /// Tells this shop's payments from others in the same Stripe account. Nil if it has never taken cards.
        package fileprivate(set) var shopID: String?
        /// Everything that Stripe did before this time has been recorded.
        package fileprivate(set) var sweptAt: Timestamp?
        /// By Stripe's id, the shop's transfers that fit no order, as after a restore.
        package fileprivate(set) var strays: [String: CardTransfer] = [:]
    }

    package internal(set) var service = Service()
    /// By order number.
    package internal(set) var unfinished: [Int: Unfinished] = [:]

    mutating func apply(_ event: CardsEvent) {
        switch event {
        case .offered(let terms, let shopID):
            (service.terms, service.shopID) = (terms, shopID)
        case .swept(let time):
            service.sweptAt = time
            service.strays = service.strays.filter {
                time.secondsSince1970 - $0.value.since.secondsSince1970 < Self.historySeconds
            }
        case .strayed(let transfer):
            service.strays[transfer.stripeID ?? transfer.id] = transfer
        case .unfinished(let number, let state):
            unfinished[number] = state
        }
    }
}

/// What can happen to the taking of cards, besides an order's own `CardEntry`.
package enum CardsEvent: Sendable {
    /// With no terms, cards are no longer taken.
    case offered(CardTerms?, shopID: String)
    case swept(Timestamp)
    case strayed(CardTransfer)
    /// Only a checkpoint has this. In the journal it follows from the order's events.
    case unfinished(number: Int, Cards.Unfinished)
}

extension Cards: RebuiltFromEvents {
    var events: [Event] {
        var events = service.shopID.map { [CardsEvent.offered(service.terms, shopID: $0)] } ?? []
        if let time = service.sweptAt { events.append(.swept(time)) }
        events += service.strays.sorted { $0.key < $1.key }.map { .strayed($0.value) }
        events += unfinished.sorted { $0.key < $1.key }.map { .unfinished(number: $0.key, $0.value) }
        return events.map(Event.cards)
    }
}

extension Cards.Unfinished {
    /// A page that opens with less than this left of the hold does not make up for one that failed.
    private static let secondsToPay = 300

    /// Takes in the order's next event. `paidCents` includes what that event paid.
    mutating func follow(_ event: OrderEvent, paidCents: Int) {
        switch event {
        case .placed(let placement): hold = placement.order.terms.prepayment
        case .amended(let amendment): hold = amendment.order.terms.prepayment
        case .updated(let update) where update.status != .accepted: hold = nil
        default: break
        }
        if let cents = hold?.cents, paidCents >= cents { hold = nil }
        if event.withdrawsPayment {
            for index in transfers.indices where transfers[index].kind == .payment {
                transfers[index].isWithdrawn = true
            }
        }
        for transfer in event.cardTransfers { follow(transfer) }
        if hold == nil { couldNotPay = false }
    }

    private mutating func follow(_ transfer: CardTransfer) {
        var new = transfer
        if let index = transfers.firstIndex(where: { $0.id == new.id }), transfers.remove(at: index).isWithdrawn {
            new.isWithdrawn = true
        }
        if new.state == .pending, new.kind != .dispute { transfers.append(new) }
        guard new.kind == .payment, let until = hold?.until else { return }
        if new.problem != nil {
            couldNotPay = true
        } else if new.url != nil, !new.isWithdrawn,
            until.secondsSince1970 - new.since.secondsSince1970 >= Self.secondsToPay
        {
            couldNotPay = false
        }
    }
}

extension OrderEvent {
    var cardTransfers: [CardTransfer] {
        switch self {
        case .card(let entry): entry.transfers
        case .credited(let entry): entry.cardRefunds
        default: []
        }
    }

    /// Whether it can leave something unfinished on an order that had nothing.
    var opensCardWork: Bool {
        switch self {
        case .placed(let placement): placement.order.terms.prepayment != nil
        case .amended(let amendment): amendment.order.terms.prepayment != nil
        default: !cardTransfers.isEmpty
        }
    }

    /// Whether a page that is open for the order may ask for the wrong amount after this.
    fileprivate var withdrawsPayment: Bool {
        switch self {
        case .amended, .paid, .credited, .voided: true
        case .card(let entry): entry.movedCents != 0
        case .updated(let update): update.status == .cancelled
        case .placed, .erased, .erasedOutsideJournal, .skipped, .dayBegan: false
        }
    }
}
