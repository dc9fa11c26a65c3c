import CupcakeCore

/// An order that has been read from the log.
struct StoredOrder: Sendable {
    /// The event that made the latest revision: `placed` or `amended`.
    private(set) var latestRevisionEvent: Event
    /// Oldest first.
    var amendments: [ChangeSummary] = []
    private(set) var money = OrderMoney()
    var progress: OrderProgress
    /// The size of the records that were read.
    var byteCount = 0
    private(set) var agreed: OrderRevision

    init?(_ revision: Event, progress: OrderProgress) {
        switch revision {
        case .order(.placed(let placement)): agreed = placement.order
        case .order(.amended(let amendment)): agreed = amendment.order
        default: return nil
        }
        latestRevisionEvent = revision
        self.progress = progress
    }

    var number: Int { agreed.number }

    /// The order as callers are shown it.
    var order: Order { Order(agreed, progress: progress, money: money) }

    /// Tells one version of an order's content from the next, as `OrderBook.Entry.changeCount` does.
    var changeCount: Int { amendments.count + money.recordCount }

    /// Takes in an amendment, or an event about money.
    mutating func apply(_ event: OrderEvent, by name: String?) {
        money.apply(event, by: name)
        guard case .amended(let amendment) = event, let summary = ChangeSummary(of: event) else { return }
        latestRevisionEvent = .order(event)
        agreed = amendment.order
        progress.follow(amendment)
        amendments.append(summary)
    }
}
