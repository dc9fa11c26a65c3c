/// What a request should lead to: an event, nil when there is nothing to change, or a refusal.
extension Shop {
    // MARK: Orders

    package func place(
        _ form: OrderForm, for purpose: OrderCheck.Purpose, key: Token?, expectedTotalCents: Int?, secret: Token,
        at now: Moment
    ) throws(Refusal) -> Placement {
        guard orders.lastNumber < OrderBook.highestNumber else {
            throw Refusal(.conflict, "every order number has been used; start a new data directory")
        }
        let order = try OrderCheck.order(
            from: form, for: purpose, in: self, at: now, as: (orders.lastNumber + 1, secret))
        if let expectedTotalCents, expectedTotalCents != order.totalCents {
            throw Refusal(
                .conflict,
                "the total is \(order.totalCents) cents, not the \(expectedTotalCents) expected; get a new quote")
        }
        return Placement(
            order: order, key: key, day: now.today, statedCountry: form.country != nil,
            statedDueDate: form.dueDate != nil)
    }

    package func number(forKey key: Token) -> Int? { orders.number(forKey: key) }

    package static let noSuchOrder = Refusal(.notFound, "there is no such order; check its id or number")

    package func entry(of number: Int?) throws(Refusal) -> (number: Int, entry: OrderBook.Entry) {
        guard let number, let entry = orders[number] else { throw Self.noSuchOrder }
        return (number, entry)
    }

    package func update(_ number: Int, to status: OrderStatus, byStaff: Bool) throws(Refusal) -> Event? {
        let entry = try entry(of: number).entry
        let event = Event.updated(number: number, status: status)
        // Setting a held order to `accepted` is how a person sends it back to the queue.
        guard status != entry.status else { return entry.isHeld ? event : nil }
        guard byStaff || entry.status == .accepted else {
            throw Refusal(.conflict, "order \(number) is already \(entry.status); ask the shop to cancel it")
        }
        guard let next = entry.status.next else {
            throw Refusal(.conflict, "order \(number) is \(entry.status), which is final")
        }
        guard status == next || status == .cancelled else {
            throw Refusal(.conflict, "order \(number) is \(entry.status); it can only become \(next) or cancelled")
        }
        return event
    }

    package func erase(_ number: Int) throws(Refusal) -> Event? {
        let entry = try entry(of: number).entry
        guard !entry.status.isOpen else {
            throw Refusal(.conflict, "order \(number) is \(entry.status); deliver or cancel it before erasing it")
        }
        return entry.isErased ? nil : .erased(number: number)
    }

    package func mark(_ flavor: FlavorChoice, soldOut: Bool) throws(Refusal) -> Event? {
        do {
            let name = menu.flavors[try menu.index(of: flavor, field: "flavor")].name
            return isSoldOut(name) == soldOut ? nil : .soldOut(flavor: name, soldOut)
        } catch { throw Refusal(faults: [error]) }
    }

    // MARK: Kitchen

    package func claim(lease: Token, seconds: Int, key: Token?, at now: Moment) throws(Refusal) -> Claim? {
        guard kitchen.leaseCount < Kitchen.mostLeases else {
            throw Refusal(.busy, "\(Kitchen.mostLeases) orders are already claimed; finish some first")
        }
        return orders.nextWaiting(dueBy: now.today).map { Claim(number: $0, lease: lease, seconds: seconds, key: key) }
    }

    package func hasWaitingOrder(at now: Moment) -> Bool { orders.nextWaiting(dueBy: now.today) != nil }

    /// Starts a lease's time, or starts it again.
    package func extend(_ lease: Token?, on number: Int, at now: Moment) throws(Refusal) {
        try check(lease, on: number, at: now)
        kitchen.extend(number, at: now)
    }

    package func end(_ lease: Token?, on number: Int, as end: LeaseEnd, at now: Moment) throws(Refusal) -> Event? {
        if let lease, kitchen.end(of: lease, on: number) == end { return nil }
        try check(lease, on: number, at: now)
        return .leaseEnded(number: number, end)
    }

    private func check(_ lease: Token?, on number: Int, at now: Moment) throws(Refusal) {
        let status = try entry(of: number).entry.status
        guard let lease, kitchen.holds(lease, on: number, at: now) else {
            throw Refusal(.conflict, "that lease no longer holds order \(number), which is \(status); claim again")
        }
    }

    // MARK: Lists

    package func decide(_ change: FavoriteChange) throws(Refusal) -> Event? {
        let list = favorites(of: change.user).resorts
        let listed = list.first { $0 == change.resort }
        let isListed = listed != nil
        // A favorite outlives its place in the catalog.
        let resort = if let listed { listed } else { try resorts.resort(withID: change.resort).id }
        guard isListed != change.isFavorite else { return nil }
        guard isListed || list.count < Favorites.mostResorts else {
            throw limit("resort", "a list holds at most \(Favorites.mostResorts) resorts; remove one first")
        }
        guard listVersions[change.user] != nil || listVersions.count < Favorites.mostUsers else {
            throw limit("user", "the shop keeps at most \(Favorites.mostUsers) lists; use one that exists")
        }
        return .favorite(FavoriteChange(user: change.user, resort: resort, isFavorite: change.isFavorite))
    }

    package func decide(_ asked: SandwichChange) throws(Refusal) -> Event? {
        let change = respelled(asked)
        if case .moved(let id, let before) = change {
            for id in [id, before ?? id] where !sandwiches.contains(where: { $0.id == id }) {
                throw Refusal(.notFound, "there is no sandwich \"\(Text.excerpt(id))\"; get the board again")
            }
        }
        var board = sandwiches
        board.apply(change)
        guard board.count <= Sandwich.mostOnBoard else {
            throw limit("sandwich", "the board holds at most \(Sandwich.mostOnBoard) sandwiches; remove one first")
        }
        return board == sandwiches ? nil : .sandwich(change)
    }

    /// Swift holds a composed and a decomposed é equal, but other languages do not. So an id keeps its first spelling.
    private func respelled(_ change: SandwichChange) -> SandwichChange {
        func stored(_ id: String) -> String { sandwiches.first { $0.id == id }?.id ?? id }
        return switch change {
        case .put(let new):
            .put(
                Sandwich(id: stored(new.id), name: new.name, ingredientCount: new.ingredientCount, isSpicy: new.isSpicy)
            )
        case .moved(let id, let before): .moved(id: stored(id), before: before.map(stored))
        case .removed(let id): .removed(id: stored(id))
        }
    }

    private func limit(_ field: String, _ message: String) -> Refusal {
        Refusal(faults: [FieldFault(field, .limitReached, message)])
    }
}
