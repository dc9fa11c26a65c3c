import CupcakeCore

/// What the features keep between requests, beside the shop. None of it is stored.
final class Features {
    let settings: SettingsKeeper
    let approvals = Approvals()
    let cards = CardGateways()
    let orderLookups: OrderLookups
    let kitchen: KitchenClaims
    let events: EventWaits
    let eraser: Eraser
    let orderFiles: OrderFiles?
    /// Those that have work between requests.
    let all: [any Feature]

    init(
        store: Store, responder: Responder, lookups: any Worker, housekeeping: FairQueue, checkpointer: Checkpointer,
        settings: Settings,
        at now: Moment
    ) {
        self.settings = SettingsKeeper(disk: store.disk)
        orderLookups = OrderLookups(store: store, worker: lookups)
        kitchen = KitchenClaims(responder: responder)
        events = EventWaits(responder: responder)
        eraser = Eraser(store: store, queue: housekeeping, checkpointer: checkpointer)
        orderFiles = settings.writesOrderFiles ? OrderFiles(store: store, queue: housekeeping, at: now) : nil
        let always: [any Feature] = [self.settings, OrderChores(), orderLookups, kitchen, events, eraser, cards]
        all = always + (orderFiles.map { [$0] } ?? [])
    }
}

extension Eraser: Feature {
    func tick(in engine: Engine) { retryIfDue(at: engine.now) }

    func startWork(in engine: Engine) { flush() }
}

extension OrderFiles: Feature {
    func hasDeadlines(in engine: Engine) -> Bool { isBehind }

    func tick(in engine: Engine) { follow(at: engine.now) }
}
