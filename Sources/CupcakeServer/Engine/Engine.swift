import CupcakeCore
import CupcakeProtocol
import Journal
import Posix

/// What the engine needs from the program that runs it.
protocol EngineHost: AnyObject {
    /// The feed that is on the same transport as this route, for the connection's own role and name.
    func feed(beside route: Route, for connection: Caller) -> FeedAccess?
    /// Tells the time in this zone from now on, or with nil in the zone that the process was started in.
    func useTimeZone(named name: String?)
    /// Adds what only the host knows to a status.
    func complete(_ status: inout DaemonStatus)
    /// Reads the settings again.
    func reload(for requester: Requester?, then report: @escaping (Result<ReloadOutcome, Refusal>) -> Void)
}

/// What a caller needs to subscribe.
struct FeedAccess {
    let endpoint: String
    let privateTopic: PrivateTopic?
}

struct ReloadOutcome {
    /// The settings that have changed, and that only a start takes up.
    let needsRestart: [String]
    /// The shop's settings before the reload, if it has changed them.
    let former: ShopSettings?
}

/// The daemon without its sockets, threads and clock, so that a simulation can drive the same code.
///
/// A driver works in turns: it sets `now`, passes in requests and the workers' results, and calls `flush`.
final class Engine {
    let shop: Shop
    let store: Store
    let metrics: Metrics
    let commitLoop: CommitLoop
    let responder: Responder
    let readPacer = ReadPacer()
    let slowReads: FairQueue
    let housekeeping: FairQueue
    let checkpointer: Checkpointer
    let segmentChecker: SegmentChecker
    let features: Features
    let newToken: () -> Token
    /// Nil unless this is a node of a cluster.
    private(set) var leadership: Leadership?
    private(set) var settings: Settings
    /// From the shop's settings.
    var spellings = Spellings.standard
    weak var host: (any EngineHost)?
    private let writer: any Worker

    var now: Moment {
        didSet { leadership?.checkLease(at: now) }
    }

    /// `shop` and `store` hold the replayed journal. Follow this with `join` in a cluster, and then with `adopt`.
    init(
        shop: Shop, store: Store, settings: Settings, workers: Workers, sink: any ReplySink, now: Moment,
        newToken: @escaping () -> Token
    ) {
        self.shop = shop
        self.store = store
        self.settings = settings
        self.now = now
        self.newToken = newToken
        writer = workers.writer
        shop.finishReplay(at: now, seed: newToken().firstBits)
        metrics = Metrics(at: now)
        commitLoop = CommitLoop(
            shop: shop, store: store, writer: writer, sink: sink, metrics: metrics, epoch: newToken().description,
            at: now)
        responder = Responder(sink: sink, commitLoop: commitLoop, health: store.health, metrics: metrics)
        slowReads = FairQueue(workers.slowReads)
        housekeeping = FairQueue(workers.housekeeping)
        checkpointer = Checkpointer(
            store: store, commitLoop: commitLoop, queue: housekeeping, spacing: settings.checkpointSpacing)
        segmentChecker = SegmentChecker(store: store, queue: slowReads)
        features = Features(
            store: store, responder: responder, lookups: workers.lookups, housekeeping: housekeeping,
            checkpointer: checkpointer, settings: settings, at: now)
        commitLoop.delegate = self
    }

    /// Makes this a node of a cluster, which is a standby until it gets the lease. Call it before the first turn.
    func join(as node: ClusterNode, appending: any SharedDatabase, redacting: any SharedDatabase) throws(SystemError) {
        let log = SharedLog(copiedTo: store.journal, appending: appending, redacting: redacting)
        store.log = log
        leadership = Leadership(
            try ClusterMember(
                log: log, database: appending, disk: store.disk, node: node, processID: newToken().description),
            node: node, writer: writer)
        leadership?.engine = self
    }

    /// Whether the next `tick` might have something to do within the second.
    var hasDeadlines: Bool {
        leadership != nil || !store.isSealed || waitCount > 0 || features.all.contains { $0.hasDeadlines(in: self) }
    }

    /// Whether everything that was committed is synced, and every request has its reply or is on a wait list.
    var isIdle: Bool { responder.unansweredCount == waitCount && commitLoop.isIdle && leadership?.isStepping != true }

    private var waitCount: Int { features.all.reduce(0) { $0 + ($1.waits?.count ?? 0) } }

    /// Commits an event that no request asked for.
    func commitUnasked(_ event: Event) {
        guard isLeading else { return }
        commitLoop.commit(event, stamp: Stamp(at: now.timestamp, by: "cupcaked"))
    }

    // MARK: Driving

    func receive(_ request: PendingRequest) {
        responder.expectReply()
        OrderChores.finishWalkIn(in: self)
        dispatch(request)
    }

    /// Does what time has made due.
    func tick() {
        dismissWaits { $0.deadlineMilliseconds <= now.elapsedMilliseconds }
        for feature in features.all { feature.tick(in: self) }
        if isLeading { commitLoop.sealIfQuiet() }
        leadership?.stepIfDue()
        responder.allowances.forgetIdleConnections()
    }

    /// Ends a turn, by handing the work that has gathered to the workers. While `readPacer` has reads, the next turn
    /// should follow at once.
    func flush() {
        for feature in features.all { feature.serveWaits(in: self) }
        readPacer.serve(dispatch)
        commitLoop.flush()
        checkpointer.saveIfDue(at: now)
        for feature in features.all { feature.startWork(in: self) }
    }

    /// Takes up settings that have been read. If they do not go with the journal's, it throws and takes up none.
    func adopt(_ fresh: Settings) throws(Refusal) {
        try features.settings.take(file: fresh.shopSections, in: self)
        let former = exchange(&settings, with: fresh)
        shop.catalog = fresh.catalog
        dismissWaits { wait in
            guard case .curve(let key?) = wait.request.peer else { return false }
            return former.clients[key] != fresh.clients[key]
        }
    }

    /// Answers the requests that are waiting for something to happen. Call it when no more requests will be received.
    func endWaits() { dismissWaits { _ in true } }

    private func dismissWaits(where isOver: (WaitList.Wait) -> Bool) {
        for feature in features.all { feature.waits?.dismiss(where: isOver) }
    }
}

extension Engine: CommitLoopDelegate {
    func didRollBack(_ requests: [PendingRequest]) {
        for feature in features.all { feature.didRollBack(in: self) }
        for request in requests {
            request.wasRolledBack = true
            dispatch(request)
        }
    }
}
