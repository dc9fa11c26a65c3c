/// One worker's right to one order, for a time.
package struct Claim: Equatable, Sendable {
    package let number: Int
    package let lease: Token
    package let seconds: Int
    /// The hash of the caller's key.
    package internal(set) var key: Token?

    package init(number: Int, lease: Token, seconds: Int, key: Token?) {
        self.number = number
        self.lease = lease
        self.seconds = seconds
        self.key = key
    }
}

/// How a lease ended.
package enum LeaseEnd: String, CaseIterable, Sendable {
    case finished, released, expired
    /// The worker had gone by the time an order turned up. This does not count against the order.
    case undelivered
}

package enum KitchenEvent: Sendable {
    case claimed(Claim)
    case leaseEnded(number: Int, LeaseEnd)

    /// The order that it is about.
    package var number: Int {
        switch self {
        case .claimed(let claim): claim.number
        case .leaseEnded(let number, _): number
        }
    }

    /// The status that it gives the order.
    var status: OrderStatus {
        switch self {
        case .claimed: .preparing
        case .leaseEnded(_, let end): end == .finished ? .ready : .accepted
        }
    }
}

// MARK: Decisions. Each gives an event, or nil if there is nothing to change, or throws a refusal.

extension Shop {
    package func claim(lease: Token, seconds: Int, key: Token?, at now: Moment) throws(Refusal) -> Claim? {
        guard kitchen.leaseCount < Kitchen.mostLeases else {
            throw Refusal(.busy, "\(Kitchen.mostLeases) orders are already claimed; finish some first")
        }
        return orders.nextWaiting(dueBy: now.today).map { Claim(number: $0, lease: lease, seconds: seconds, key: key) }
    }

    package func hasWaitingOrder(at now: Moment) -> Bool { orders.nextWaiting(dueBy: now.today) != nil }

    /// Starts a lease's time, or starts it again. This needs no event, since a restart does the same to every lease.
    package func extend(_ lease: Token?, on number: Int, at now: Moment) throws(Refusal) {
        try check(lease, on: number, at: now)
        kitchen.restartTime(of: number, at: now)
    }

    /// A lease that is nil was not well formed, and is refused as any stale one is.
    package func end(_ lease: Token?, on number: Int, as end: LeaseEnd, at now: Moment) throws(Refusal) -> KitchenEvent?
    {
        if let lease, kitchen.end(of: lease, on: number) == end { return nil }
        try check(lease, on: number, at: now)
        return .leaseEnded(number: number, end)
    }

    private func check(_ lease: Token?, on number: Int, at now: Moment) throws(Refusal) {
        let status = try orders.entry(of: number).status
        guard let lease, kitchen.holds(lease, on: number, at: now) else {
            throw Refusal(.conflict, "that lease no longer holds order \(number), which is \(status); claim again")
        }
    }
}

// MARK: Effects

extension Kitchen {
    mutating func apply(_ event: KitchenEvent, to orders: inout OrderBook) -> (OrderBook.Undo, Undo?) {
        guard orders[event.number] != nil else { return (.nothing, nil) }
        switch event {
        case .claimed(let claim):
            return (orders.change(claim.number) { $0.status = event.status }, start(claim))
        case .leaseEnded(let number, let end):
            let undo = orders.change(number) { entry in
                entry.status = event.status
                if end == .released || end == .expired {
                    entry.returns = min(entry.returns + 1, Self.returnsBeforeHold)
                }
            }
            return (undo, endLease(on: number, as: end))
        }
    }
}
