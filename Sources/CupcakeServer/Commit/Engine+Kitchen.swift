import CupcakeCore
import JSON

/// Claims that wait for an order, oldest first.
struct WaitingClaims {
    struct Waiter {
        let ticket: Ticket
        let key: Token?
        let deadlineMilliseconds: Int
    }

    static let most = 1000

    var waiters: [Waiter] = []
    /// Leases that no worker has been told of yet.
    var untold: Set<Token> = []
}

extension Engine {
    func claim(seconds: Int, waitSeconds: Int, key: Token?, for ticket: Ticket) throws(Refusal) {
        if let first = key.flatMap(shop.kitchen.claim(withKey:)) {
            waitingClaims.untold.remove(first.lease)
            return try reply(ticket, with: first)
        }
        if let claim = try shop.claim(lease: newToken(), seconds: seconds, key: key, at: now) {
            try commit(.claimed(claim))
            try shop.extend(claim.lease, on: claim.number, at: now)
            waitingClaims.untold.insert(claim.lease)
            return try reply(ticket, with: claim)
        }
        let deadline = ticket.arrivalMilliseconds + waitSeconds * 1000
        guard now.elapsedMilliseconds < deadline else { return replyWithNoOrder(ticket) }
        // A retry takes the place of its first try.
        dismissWaitingClaims { key != nil && $0.key == key }
        guard waitingClaims.waiters.count < WaitingClaims.most else {
            throw Refusal(.busy, "\(WaitingClaims.most) workers are already waiting; claim again later")
        }
        waitingClaims.waiters.append(.init(ticket: ticket, key: key, deadlineMilliseconds: deadline))
    }

    func serveWaitingClaims() {
        while !waitingClaims.waiters.isEmpty, shop.hasWaitingOrder(at: now) {
            execute(waitingClaims.waiters.removeFirst().ticket)
        }
    }

    func dismissWaitingClaims(where isOver: (WaitingClaims.Waiter) -> Bool) {
        for waiter in waitingClaims.waiters where isOver(waiter) { replyWithNoOrder(waiter.ticket) }
        waitingClaims.waiters.removeAll(where: isOver)
    }

    func expireLeases() {
        for number in shop.kitchen.expired(at: now) { _ = try? commit(.leaseEnded(number: number, .expired)) }
    }

    private func reply(_ ticket: Ticket, with claim: Claim) throws(Refusal) {
        try withOrder(claim.number, for: ticket) { [self] placement in
            let isDelivered = replyNow(ticket) {
                $0.object("order", placement.order.writeMembers)
                $0.member("lease", claim.lease.description)
                $0.member("leaseSeconds", claim.seconds)
            }
            // The worker has left, most likely while it waited. The order need not sit out the lease.
            if waitingClaims.untold.remove(claim.lease) != nil, !isDelivered {
                _ = try? commit(shop.end(claim.lease, on: claim.number, as: .undelivered, at: now))
            }
        }
    }

    private func replyWithNoOrder(_ ticket: Ticket) {
        reply(ticket) { writer in
            for name: StaticString in ["order", "lease"] {
                writer.key(name)
                writer.null()
            }
        }
    }
}
