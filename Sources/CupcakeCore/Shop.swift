/// The whole state, composed of one part for each feature. Events change it through `apply` and `undo`.
package final class Shop {
    // From the settings, as is the stock's menu.
    package var rules = ShopRules()
    /// The shop's name and the like. `description` adds what follows from the other settings.
    package var presentation = ShopInfo()
    package var catalog = ResortCatalog()
    /// The name of the zone that is in force. Nil if it has no name that others know.
    package var timeZone: String?
    /// The times that the shop's clocks skip on a day, as they go forward.
    package var skippedTimes: (Day) -> Range<TimeOfDay>? = { _ in nil }

    package var stock = Stock()
    package internal(set) var orders = OrderBook()
    package internal(set) var kitchen = Kitchen()
    package private(set) var favorites = FavoriteLists()
    package private(set) var board = SandwichBoard()
    package private(set) var consumers = Consumers()
    package private(set) var settings = SettingsRevision()
    package private(set) var images = Images()
    package private(set) var staff = Staff()
    package internal(set) var cards = Cards()
    private(set) var unfinishedWalkIn: UnfinishedWalkIn?
    private var ordersVersion = 0

    package init() {}

    /// Call it once, after replay and before the first decision. The seed shapes a hash table, and changes no answer.
    package func finishReplay(at now: Moment, seed: UInt64) {
        orders.indexKeys(seed: seed)
        startEpoch(at: now)
    }

    /// Call it when this process starts to serve. Each lease gets its full time, and the feed's versions start afresh.
    package func startEpoch(at now: Moment) {
        favorites.startEpoch()
        kitchen.restartAllTimes(at: now)
    }

    package func version(of topic: Topic) -> Int {
        switch topic {
        case .orders: ordersVersion
        case .sandwiches: board.version
        case .favorites(let user): favorites.version(of: user)
        }
    }

    /// Never fails and never checks a rule. An event about an order that a repair removed does nothing.
    @discardableResult
    package func apply(_ event: Event) -> Effect {
        var effect = applyToFeature(event)
        effect.isInEventQueue = event.publishedKind != nil
        return effect
    }

    private func applyToFeature(_ event: Event) -> Effect {
        switch event {
        case .order(let orderEvent):
            let undo = orders.apply(orderEvent)
            var leaseUndo: Kitchen.Undo?
            // Whoever changes an order's status takes it away from its worker.
            if case .updated(let update) = orderEvent { leaseUndo = kitchen.endLease(on: update.number, as: nil) }
            let cardsUndo = undo.isNothing ? nil : followCards(through: orderEvent)
            var effect = effectOnOrder(of: event, undo, leaseUndo, change: ChangeSummary(of: orderEvent))
            if let cardsUndo { effect.undo = .cardWork(number: cardsUndo.number, cardsUndo.before, effect.undo) }
            followWalkIn(through: orderEvent, undo: &effect.undo)
            return effect
        case .kitchen(let kitchenEvent):
            let (undo, leaseUndo) = kitchen.apply(kitchenEvent, to: &orders)
            return effectOnOrder(of: event, undo, leaseUndo)
        case .stock(let event):
            return Effect(undo: .stock(stock.apply(event)))
        case .favorite(let event):
            return applyToFavorites(event)
        case .sandwich(let change):
            let before = board
            board.apply(change)
            let broadcast = Broadcast(change: .sandwich(change), version: board.version)
            return Effect(undo: .sandwiches(before), broadcast: broadcast)
        case .consumer(let event):
            let before = consumers
            consumers.apply(event)
            return Effect(undo: .consumers(before))
        case .settings(let event):
            return Effect(undo: .settings(settings, images), settings: applyToSettings(event))
        case .staff(let event):
            let before = staff
            staff.apply(event)
            return Effect(undo: .staff(before))
        case .cards(let event):
            let before = cards.service
            cards.apply(event)
            return Effect(undo: .cardService(before))
        }
    }

    private func followWalkIn(through event: OrderEvent, undo: inout Effect.Undo) {
        let next: UnfinishedWalkIn?
        switch event {
        case .placed(let placement) where placement.walkInMethod != nil:
            next = UnfinishedWalkIn(number: placement.order.number, methodToPayBy: placement.walkInMethod)
        case .paid(let entry) where entry.number == unfinishedWalkIn?.number:
            next = UnfinishedWalkIn(number: entry.number, methodToPayBy: nil)
        case .updated(let update) where update.number == unfinishedWalkIn?.number:
            next = nil
        default:
            return
        }
        undo = .walkIn(exchange(&unfinishedWalkIn, with: next), undo)
    }

    private func applyToSettings(_ event: SettingsEvent) -> SettingsEffect {
        switch event {
        case .changed(let revision):
            settings = revision
            return .changed
        case .imageAdded(let id, _):
            images.insert(id)
            return .imageAdded(id: id)
        case .imageDropped(let id):
            images.remove(id)
            return .imageDropped(id: id)
        }
    }

    private func applyToFavorites(_ event: FavoritesEvent) -> Effect {
        let undo = favorites.apply(event)
        switch event {
        case .changed(let change, _):
            let broadcast = Broadcast(change: .favorite(change), version: favorites.version(of: change.user))
            return Effect(undo: .favorites(undo, nil), broadcast: broadcast)
        case .erased(let erasure):
            let before = consumers
            consumers.erase(erasure.list)
            return Effect(undo: .favorites(undo, before), listErasure: erasure)
        case .synced, .blankChange, .blankSync:
            return Effect(undo: .favorites(undo, nil))
        }
    }

    /// Reverses the latest event that has not been reversed.
    package func undo(_ effect: Effect) {
        undo(effect.undo, hasBroadcast: effect.broadcast != nil)
    }

    private func undo(_ undo: Effect.Undo, hasBroadcast: Bool) {
        switch undo {
        case .orders(let undo, let leaseUndo):
            orders.undo(undo)
            if let leaseUndo { kitchen.undo(leaseUndo) }
            if hasBroadcast { ordersVersion -= 1 }
        case .stock(let undo): stock.undo(undo)
        case .favorites(let undo, let consumersBefore):
            if let undo { favorites.undo(undo) }
            if let consumersBefore { consumers = consumersBefore }
        case .sandwiches(let before): board = before
        case .consumers(let before): consumers = before
        case .settings(let revision, let pictures): (settings, images) = (revision, pictures)
        case .staff(let before): staff = before
        case .cardService(let before): cards.service = before
        case .cardWork(let number, let before, let rest):
            cards.unfinished[number] = before
            self.undo(rest, hasBroadcast: hasBroadcast)
        case .walkIn(let before, let rest):
            unfinishedWalkIn = before
            self.undo(rest, hasBroadcast: hasBroadcast)
        }
    }

    private func effectOnOrder(
        of event: Event, _ undo: OrderBook.Undo, _ leaseUndo: Kitchen.Undo?, change: ChangeSummary? = nil
    ) -> Effect {
        guard !undo.isNothing, let number = event.orderNumber, let entry = orders[number] else {
            return Effect(undo: .orders(undo, leaseUndo))
        }
        var (before, transaction): (OrderBook.Entry?, Transaction?) = (nil, nil)
        if case .restore(_, let entry, let made) = undo { (before, transaction) = (entry, made) }
        let order = OrderEffect(
            number: number, progress: orders.progress(of: entry), isNew: before == nil, change: change,
            bookChange: transaction.map { BookChange($0, by: event) },
            isErasure: entry.isErased && before?.isErased == false
        )
        guard change != nil || transaction != nil || entry.status != before?.status else {
            return Effect(undo: .orders(undo, leaseUndo), order: order)
        }
        ordersVersion += 1
        let told = Change.order(orders.summary(of: number, entry), isNew: order.isNew)
        return Effect(
            undo: .orders(undo, leaseUndo), broadcast: Broadcast(change: told, version: ordersVersion), order: order)
    }
}

/// A feature that a checkpoint saves as events, so that it needs no codec besides that of its records.
protocol RebuiltFromEvents: Sendable {
    /// Events that give a new shop this feature's present progress.
    var events: [Event] { get }
}

extension Shop {
    /// All that events have made of a shop. It shares its memory with the shop until one of them changes.
    package struct Snapshot: Sendable {
        package let orders: OrderBook.Snapshot
        /// Gives the progress of every other feature. This takes a while, so call it off the socket thread.
        package let events: @Sendable () -> [Event]

        package init(orders: OrderBook.Snapshot, events: @escaping @Sendable () -> [Event]) {
            self.orders = orders
            self.events = events
        }
    }

    package convenience init(_ snapshot: Snapshot) {
        self.init()
        orders = OrderBook(snapshot.orders)
        for event in snapshot.events() { apply(event) }
        // The kitchen's events need their orders, and change them, but the saved book already shows those changes.
        orders = OrderBook(snapshot.orders)
    }

    package var snapshot: Snapshot {
        let features: [any RebuiltFromEvents] = [
            stock, kitchen, favorites, board, consumers, settings, images, staff, cards,
        ]
        return Snapshot(orders: orders.snapshot) { features.flatMap(\.events) }
    }
}
