// Each decision gives an event, or nil if there is nothing to change, or throws a refusal.

extension Shop {
    package func update(
        _ number: Int, as change: StatusChange, byStaff: Bool, at now: Moment, warnings: inout [Warning]
    )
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
        if !byStaff { try orders.checkCustomerMayChange(number, verb: "cancel") }
        guard !entry.isCredited else { throw Refusal(.conflict, "order \(number) has a credit, so it stays delivered") }
        guard !change.isOverride else {
            guard !entry.isErased || !change.status.isOpen else {
                throw Refusal(.conflict, "order \(number) is erased, so it cannot be opened again; place a new order")
            }
            if entry.status == .cancelled { warnings += overfillWarnings(forReinstating: entry) }
            return event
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

    private func overfillWarnings(forReinstating entry: OrderBook.Entry) -> [Warning] {
        let day = Day(index: Int(entry.due))
        var warnings: [Warning] = []
        if let capacity = rules.schedule.dailyCapacity,
            orders.tallies.cakes(due: day) + orders.sales[entry.sale].cakes > capacity
        {
            warnings.append(
                Warning(field: "dueDate", message: "\(day.inWords) now has more than its \(capacity) cakes"))
        }
        if let start = entry.slot.start,
            let most = rules.schedule.slots(for: entry.slot.handover, on: day).first(where: { $0.from == start })?
                .mostOrders,
            orders.tallies.orders(in: entry.slot, on: day) >= most
        {
            warnings.append(
                Warning(field: "slot", message: "\(start) on \(day.inWords) now has more than its \(most) orders"))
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

    /// Throws unless the customer who holds the order's id may still amend or cancel it.
    func checkCustomerMayChange(_ number: Int, verb: String) throws(Refusal) {
        let entry = try entry(of: number)
        guard entry.status == .accepted else {
            throw Refusal(.conflict, "order \(number) is already \(entry.status); ask the shop to \(verb) it")
        }
        guard !entry.isStaffOnly else {
            throw Refusal(
                .forbidden, "order \(number) has a payment or was specially arranged; ask the shop to \(verb) it")
        }
    }
}
