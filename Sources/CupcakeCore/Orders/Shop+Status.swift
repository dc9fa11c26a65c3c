// Each decision gives an event, or nil if there is nothing to change, or throws a refusal.

extension Shop {
    package func update(_ number: Int, as change: StatusChange, at now: Moment, warnings: inout [Warning])
        throws(Refusal) -> StatusUpdate?
    {
        let entry = try orders.entry(of: number)
        var event = StatusUpdate(number: number, status: change.status, date: .day(entryDay(at: now)))
        if let cents = change.keepCents {
            try orders.checkMayKeep(cents, of: entry)
            event.keptCents = cents
        }
        guard change.status != entry.status else {
            let keepsOther = change.keepCents != nil && change.keepCents != orders.progress(of: entry).keptCents
            // Setting a held order to `accepted` is how a person sends it back to the queue.
            return entry.isHeld || keepsOther ? event : nil
        }
        if let from = change.from, from != entry.status {
            throw Refusal(.conflict, "order \(number) is \(entry.status) now, not \(from); look at it again")
        }
        guard !entry.isCredited else { throw Refusal(.conflict, "order \(number) has a credit, so it stays delivered") }
        guard !change.isOverride else {
            guard !entry.isErased || !change.status.isOpen else {
                throw Refusal(.conflict, "order \(number) is erased, so it cannot be opened again; place a new order")
            }
            if entry.status == .cancelled { warnings += overfillWarnings(forReinstating: entry, at: now) }
            return event
        }
        guard !entry.isAwaitingPayment || change.status == .cancelled else {
            throw Refusal(.conflict, "order \(number) awaits payment; take that first, or move it on with an override")
        }
        guard let next = entry.status.next else {
            throw Refusal(
                .conflict, "order \(number) is \(entry.status), which is final; staff can undo that with an override")
        }
        guard change.status == next || change.status == .cancelled else {
            throw Refusal(.conflict, "order \(number) is \(entry.status); it can only become \(next) or cancelled")
        }
        return event
    }

    private func overfillWarnings(forReinstating entry: OrderBook.Entry, at now: Moment) -> [Warning] {
        let day = Day(index: Int(entry.due))
        let sale = orders.sales[entry.sale]
        var warnings: [Warning] = []
        if let capacity = rules.schedule.dailyCapacity, sale.cakeCount > 0,
            orders.tallies.cakes(due: day) + sale.cakeCount > capacity
        {
            warnings.append(
                Warning(field: "dueDate", message: "\(day.inWords) now has more than its \(capacity) cakes"))
        }
        let openings = Openings(in: self, for: entry.slot.handover, at: now)
        if let slot = entry.slot.start.flatMap({ openings.fullSlot(holding: $0, on: day) }), let most = slot.mostOrders
        {
            warnings.append(
                Warning(field: "slot", message: "\(slot.from) on \(day.inWords) now has more than its \(most) orders"))
        }
        for posting in sale.postings {
            guard let listing = orders.books.accounts[posting.account].kind.goods.flatMap(stock.listing(named:)),
                let limit = listing.dailyLimit, orders.quantity(of: listing, due: day) + posting.cakes > limit
            else { continue }
            warnings.append(
                Warning(field: "items", message: "\(day.inWords) now has more than its \(limit) of \(listing.name)"))
        }
        return warnings
    }
}

extension OrderBook {
    fileprivate func checkMayKeep(_ cents: Int, of entry: Entry) throws(Refusal) {
        try checkRoom()
        let sale = sales[entry.sale]
        guard cents > sale.totalCents else { return }
        let total = Currency(books.accounts[sale.account].currency).display(sale.totalCents)
        throw Refusal(faults: [FieldFault("keepCents", .outOfRange, "is more than the order's total of \(total)")])
    }

    package func erase(_ number: Int) throws(Refusal) -> OrderEvent? {
        let entry = try entry(of: number)
        guard !entry.status.isOpen else {
            throw Refusal(.conflict, "order \(number) is \(entry.status); deliver or cancel it before erasing it")
        }
        return entry.isErased ? nil : .erased(number: number)
    }
}
