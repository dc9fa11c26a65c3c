/// The whole state. It changes only by `apply` and `undo`; the decisions that lead to events are in `Decisions.swift`.
package final class Shop {
    /// What it takes to put things back as they were before an event.
    package struct Undo: Sendable {
        fileprivate enum Step: Sendable {
            case nothing
            case lastNumber(Int)
            indirect case order(Int, OrderBook.Entry, Kitchen.Lease?, memories: [Token: Kitchen.Memory?])
            case soldOut(Set<String>)
            indirect case favorites(Favorites)
            case sandwiches([Sandwich])
        }

        fileprivate let step: Step
        /// What the event did, for subscribers.
        package let change: Change?
        /// The version that this gave the change's topic.
        package fileprivate(set) var version = 0
    }

    // From the settings.
    package var menu = Menu()
    package var rules = ShopRules()
    package var resorts: [Resort] = []

    package internal(set) var orders: OrderBook
    package internal(set) var kitchen = Kitchen()
    package private(set) var sandwiches: [Sandwich] = []
    private(set) var lists: [String: Favorites] = [:]
    private var soldOut: Set<String> = []
    /// An emptied list keeps its version until the next epoch, or its subscribers would skip what follows.
    private(set) var listVersions: [String: Int] = [:]
    private var ordersVersion = 0
    private var sandwichesVersion = 0

    /// The seed only shapes a hash table; it has no effect on any answer.
    package init(seed: UInt64) { orders = OrderBook(seed: seed) }

    package func favorites(of user: String) -> Favorites { lists[user] ?? Favorites(user: user) }

    func isSoldOut(_ flavor: String) -> Bool { !soldOut.isEmpty && soldOut.contains(flavor.lowercased()) }

    package var menuWithStock: Menu {
        var menu = menu
        for index in menu.flavors.indices { menu.flavors[index].isSoldOut = isSoldOut(menu.flavors[index].name) }
        return menu
    }

    package func version(of topic: Topic) -> Int {
        switch topic {
        case .orders: ordersVersion
        case .sandwiches: sandwichesVersion
        case .favorites(let user): listVersions[user] ?? 0
        }
    }

    /// Call once after replay. Keys can be looked up, leases get their full time again, and emptied lists go.
    package func open(at now: Moment) {
        orders.open()
        for number in kitchen.leases.keys { kitchen.extend(number, at: now) }
        listVersions = listVersions.filter { lists[$0.key] != nil }
    }

    /// Never fails and never checks a rule: an event about something that a repair removed does nothing.
    @discardableResult
    package func apply(_ event: Event) -> Undo {
        var undo = perform(event)
        if let topic = undo.change?.topic { undo.version = count(topic, by: 1) }
        return undo
    }

    /// Takes back the latest event that has not been taken back.
    package func undo(_ undo: Undo) {
        if let topic = undo.change?.topic { _ = count(topic, by: -1) }
        switch undo.step {
        case .nothing: break
        case .lastNumber(let number): orders.resize(to: number)
        case .soldOut(let flavors): soldOut = flavors
        case .favorites(let list): store(list)
        case .sandwiches(let board): sandwiches = board
        case .order(let number, let entry, let lease, let memories):
            orders.replace(number, with: entry)
            kitchen.leases[number] = lease
            for (token, memory) in memories { kitchen.memories[token] = memory }
        }
    }

    private func perform(_ event: Event) -> Undo {
        switch event {
        case .placed(let placement):
            let before = orders.lastNumber
            guard placement.order.number > before else { return Undo(step: .nothing, change: nil) }
            orders.append(placement)
            return Undo(step: .lastNumber(before), change: .order(placement.order.summary, isNew: true))
        case .skipped(let number):
            defer { orders.resize(to: max(number, orders.lastNumber)) }
            return Undo(step: .lastNumber(orders.lastNumber), change: nil)
        case .updated(let number, _), .leaseEnded(let number, _), .erased(let number):
            return perform(event, on: number)
        case .claimed(let claim):
            return perform(event, on: claim.number)
        case .soldOut(let flavor, let isSoldOut):
            let undo = Undo(step: .soldOut(soldOut), change: nil)
            if isSoldOut { soldOut.insert(flavor.lowercased()) } else { soldOut.remove(flavor.lowercased()) }
            return undo
        case .favorite(let change):
            var list = favorites(of: change.user)
            let undo = Undo(step: .favorites(list), change: .favorite(change))
            list.apply(change)
            store(list)
            return undo
        case .sandwich(let change):
            defer { sandwiches.apply(change) }
            return Undo(step: .sandwiches(sandwiches), change: .sandwich(change))
        }
    }

    private func perform(_ event: Event, on number: Int) -> Undo {
        guard let before = orders[number] else { return Undo(step: .nothing, change: nil) }
        let lease = kitchen.leases.removeValue(forKey: number)
        var entry = before
        var forgotten: [Token: Kitchen.Memory?] = [:]
        func remember(_ memory: Kitchen.Memory?, under token: Token?) {
            guard let token else { return }
            forgotten.updateValue(kitchen.memories[token], forKey: token)
            kitchen.memories[token] = memory
        }
        switch event {
        case .claimed(let claim):
            kitchen.leases[number] = Kitchen.Lease(claim: claim, deadlineMilliseconds: .max)
            remember(Kitchen.Memory(claim: claim), under: claim.key)
        case .leaseEnded(_, .undelivered):
            remember(nil, under: lease?.claim.key)
        case .leaseEnded(_, let end):
            remember(lease.map { Kitchen.Memory(claim: $0.claim, end: end) }, under: lease?.claim.lease)
            if end != .finished { entry.returns = min(entry.returns + 1, Kitchen.returnsBeforeHold) }
        case .erased:
            entry.isErased = true
        default:
            entry.returns = 0
        }
        entry.status = event.statusChange?.status ?? entry.status
        orders.replace(number, with: entry)
        let change = entry.status == before.status ? nil : orders.summary(of: number)
        return Undo(
            step: .order(number, before, lease, memories: forgotten), change: change.map { .order($0, isNew: false) })
    }

    private func store(_ list: Favorites) { lists[list.user] = list.resorts.isEmpty ? nil : list }

    private func count(_ topic: Topic, by step: Int) -> Int {
        switch topic {
        case .orders: ordersVersion += step
        case .sandwiches: sandwichesVersion += step
        case .favorites(let user): listVersions[user, default: 0] += step
        }
        return version(of: topic)
    }
}
