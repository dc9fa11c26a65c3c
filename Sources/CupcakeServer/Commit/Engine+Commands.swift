import CupcakeCore
import CupcakeProtocol
import JSON
import Journal

/// What each command does. One may be run again after its batch has failed.
extension Engine {
    func execute(_ ticket: Ticket) {
        do { try run(ticket.command.get(), for: ticket) } catch { refuse(ticket, error) }
    }

    private func run(_ command: Command, for ticket: Ticket) throws(Refusal) {
        switch command {
        case .hello, .status, .reload:
            preconditionFailure("the daemon answers these itself")
        case .menu:
            replyWithMenu(ticket)
        case .soldOut(let flavor, let isSoldOut):
            try commit(shop.mark(flavor, soldOut: isSoldOut))
            replyWithMenu(ticket)
        case .quote(let form, let purpose):
            reply(ticket, try OrderCheck.order(from: form, for: purpose, in: shop, at: now).writeQuote)
        case .place(let form, let purpose, let key, let expectedTotalCents):
            try place(form, purpose, key: key.map(ticket.caller.hash), expecting: expectedTotalCents, for: ticket)
        case .order(let reference):
            try find(reference, for: ticket) { [self] in replyNow(ticket, with: $0) }
        case .list(let filter, let after, let limit):
            list(filter, after: after, limit: limit, for: ticket)
        case .update(.number(let number), let status):
            try commit(shop.update(number, to: status, byStaff: ticket.caller.role == .staff))
            try reply(ticket, withOrder: number)
        case .erase(.number(let number)):
            try commit(shop.erase(number))
            inBackground(for: ticket) { [store] () throws(JournalError) in
                try store.erase(number)
            } then: { [self] in
                replyNow(ticket, with: $0)
            }
        case .lease(.number(let number), let lease, let end):
            if let end { try commit(shop.end(lease, on: number, as: end, at: now)) }
            if end == nil { try shop.extend(lease, on: number, at: now) }
            try reply(ticket, withOrder: number)
        case .update(let id, let status):
            try confirm(id, for: ticket) { .update($0, status) }
        case .erase(let id):
            try confirm(id, for: ticket, Command.erase)
        case .lease(let id, let lease, let end):
            try confirm(id, for: ticket) { .lease($0, lease, end) }
        case .claim(let leaseSeconds, let waitSeconds, let key):
            try claim(seconds: leaseSeconds, waitSeconds: waitSeconds, key: key.map(ticket.caller.hash), for: ticket)
        case .report(let since, let until):
            let days = shop.orders.report(since: since, until: until)
            reply(ticket) { $0.array("days", days) { $0.object($1.writeMembers) } }
        case .resorts(let filter):
            reply(ticket) { $0.array("resorts", shop.resorts.matching(filter)) { $0.object($1.writeMembers) } }
        case .resort(let id):
            let resort = try shop.resorts.resort(withID: id)
            reply(ticket) { $0.object("resort", resort.writeMembers) }
        case .favorites(let user):
            reply(ticket, withFavoritesOf: user ?? ticket.caller.user, changed: nil)
        case .favorite(let user, let resort, let isFavorite):
            let change = FavoriteChange(user: user ?? ticket.caller.user, resort: resort, isFavorite: isFavorite)
            let event = try shop.decide(change)
            try commit(event)
            reply(ticket, withFavoritesOf: change.user, changed: event != nil)
        case .sandwiches:
            replyWithSandwiches(ticket, changed: nil)
        case .sandwich(let change):
            let event = try shop.decide(change)
            try commit(event)
            replyWithSandwiches(ticket, changed: event != nil)
        }
    }

    // MARK: Orders

    private func place(
        _ form: OrderForm, _ purpose: OrderCheck.Purpose, key: Token?, expecting: Int?, for ticket: Ticket
    )
        throws(Refusal)
    {
        if form.faults.isEmpty, let number = key.flatMap(shop.number(forKey:)) {
            return try withOrder(number, for: ticket) { [self] first in
                guard form.repeats(first) else {
                    return refuseNow(ticket, Refusal(.conflict, "that key was used for another order; use a new key"))
                }
                replyNow(ticket) {
                    $0.object("order", first.order.writeMembers)
                    $0.member("duplicate", true)
                }
            }
        }
        let placement = try shop.place(
            form, for: purpose, key: key, expectedTotalCents: expecting, secret: newToken(), at: now)
        let order = try commit(.placed(placement))
        // It could only be run again to be refused, so its memory can go now, while it is still in the cache.
        ticket.command = .failure(Self.unavailable)
        reply(ticket) { writer in
            writer.key("order")
            if let order { writer.value(encoded: order) }
        }
    }

    private func find(_ reference: OrderReference, for ticket: Ticket, _ resume: @escaping (Order) -> Void)
        throws(Refusal)
    {
        try withOrder(reference.number, for: ticket) { [self] in
            if reference.names($0.order) { resume($0.order) } else { refuseNow(ticket, Shop.noSuchOrder) }
        }
    }

    /// Memory does not hold ids. So a change by id first reads the order, and then runs as a change by number.
    private func confirm(_ id: OrderReference, for ticket: Ticket, _ byNumber: @escaping (OrderReference) -> Command)
        throws(Refusal)
    {
        try find(id, for: ticket) { [self] order in
            ticket.command = .success(byNumber(.number(order.number)))
            execute(ticket)
        }
    }

    private func reply(_ ticket: Ticket, withOrder number: Int) throws(Refusal) {
        try withOrder(number, for: ticket) { [self] in replyNow(ticket, with: $0.order) }
    }

    private func replyNow(_ ticket: Ticket, with order: Order) {
        replyNow(ticket) { $0.object("order", order.writeMembers) }
    }

    // MARK: Lists

    func position(of topic: Topic) -> FeedPosition { FeedPosition(epoch: epoch, version: shop.version(of: topic)) }

    private func replyWithMenu(_ ticket: Ticket) {
        reply(ticket) { $0.object("menu", shop.menuWithStock.writeMembers) }
    }

    private func reply(_ ticket: Ticket, withFavoritesOf user: String, changed: Bool?) {
        reply(ticket) {
            $0.member("user", user)
            $0.member("resorts", shop.favorites(of: user).resorts)
            $0.member("changed", changed)
            position(of: .favorites(user: user)).writeMembers(to: &$0)
        }
    }

    private func replyWithSandwiches(_ ticket: Ticket, changed: Bool?) {
        reply(ticket) {
            $0.array("sandwiches", shop.sandwiches) { $0.object($1.writeMembers) }
            $0.member("changed", changed)
            position(of: .sandwiches).writeMembers(to: &$0)
        }
    }
}
