import CupcakeCore
import CupcakeProtocol
import Journal
import Posix

/// What the engine needs from the program that runs it.
protocol EngineHost: AnyObject {
    /// The endpoint of the feed that is on the same transport as this route.
    func feedEndpoint(beside route: Route) -> String?
    /// Adds what only the host knows to a status.
    func complete(_ status: inout DaemonStatus)
    /// Reads the settings again.
    func reload(for connection: Connection?, then report: @escaping (Result<ReloadOutcome, Refusal>) -> Void)
}

struct ReloadOutcome {
    /// The settings that have changed, and that only a start takes up.
    let needsRestart: [String]
    let warnings: [Warning]
}

/// The daemon without its sockets, threads and clock, so that a simulation can drive the same code.
///
/// A driver works in turns: it sets `now`, passes in requests and the workers' results, and calls `flush`.
final class Engine {
    let shop: Shop
    let store: Store
    let metrics: Metrics
    let responder: Responder
    let commitLoop: CommitLoop
    let orderReads: OrderReads
    let slowReads: FairQueue
    let housekeeping: FairQueue
    let eraser: Eraser
    let orderFiles: OrderFiles?
    let checkpointer: Checkpointer
    let segmentChecker: SegmentChecker
    /// Nil unless this is a node of a cluster.
    private(set) var leadership: Leadership?
    private let writer: any Worker
    let newToken: () -> Token
    private(set) var settings: Settings
    weak var host: (any EngineHost)?

    var now: Moment {
        didSet { leadership?.checkLease(at: now) }
    }
    let waitingClaims: WaitList
    let waitingReads: WaitList
    /// How many events there were when the waiting reads were last served.
    var servedEventCount = 0
    /// By order number, the leases that no worker has been told of yet.
    var unannouncedLeases: [Int: Token] = [:]

    /// `shop` and `store` hold the replayed journal.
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
        settings.apply(to: shop)
        shop.finishReplay(at: now, seed: newToken().firstBits)
        metrics = Metrics(shop: shop, disk: store.disk, at: now)
        responder = Responder(sink: sink, metrics: metrics)
        commitLoop = CommitLoop(
            shop: shop, store: store, workers: workers, responder: responder, metrics: metrics,
            epoch: newToken().description)
        waitingClaims = WaitList(responder: responder, emptyReply: ClaimOrder.Reply.noOrder)
        waitingReads = WaitList(responder: responder, emptyReply: EventsReply([]))
        orderReads = OrderReads(store: store, worker: workers.lookups)
        slowReads = FairQueue(workers.slowReads)
        housekeeping = FairQueue(workers.housekeeping)
        eraser = Eraser(store: store, queue: housekeeping)
        orderFiles = settings.writesOrderFiles ? OrderFiles(store: store, queue: housekeeping, at: now) : nil
        checkpointer = Checkpointer(
            store: store, commitLoop: commitLoop, queue: housekeeping, spacing: settings.checkpointSpacing)
        segmentChecker = SegmentChecker(store: store, queue: slowReads, metrics: metrics)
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
        leadership != nil || waitCount > 0 || shop.kitchen.leaseCount > 0 || !store.isSealed
            || orderFiles?.isBehind == true
    }

    /// Whether everything that was committed is synced, and every request has its reply or is on a wait list.
    var isIdle: Bool { responder.unansweredCount == waitCount && commitLoop.isIdle && leadership?.isStepping != true }

    private var waitCount: Int { waitingClaims.count + waitingReads.count }

    /// Commits an event that no request asked for.
    func commitUnasked(_ event: Event) {
        guard isLeading else { return }
        commitLoop.commit(event, stamp: Stamp(at: now.timestamp, by: "cupcaked"))
    }

    // MARK: Driving

    func receive(_ request: PendingRequest) {
        metrics.requests += 1
        responder.expectReply()
        dispatch(request)
    }

    /// Does what time has made due.
    func tick() {
        dismissWaits { $0.deadlineMilliseconds <= now.elapsedMilliseconds }
        if isLeading {
            if commitLoop.mayWriteUnasked { expireLeases() }
            serveDueEvents()
            commitLoop.sealIfQuiet()
        }
        leadership?.stepIfDue()
        eraser.retryIfDue(at: now)
        orderFiles?.follow(at: now)
    }

    /// Ends a turn, by handing the work that has gathered to the workers.
    func flush() {
        serveWaitingClaims()
        serveWaitingReads()
        commitLoop.flush()
        checkpointer.saveIfDue(at: now)
        orderReads.flush()
        eraser.flush()
    }

    /// Takes up settings that have been read again.
    func adopt(_ fresh: Settings) {
        let former = exchange(&settings, with: fresh)
        fresh.apply(to: shop)
        dismissWaits { wait in
            guard case .curve(let key?) = wait.request.peer else { return false }
            return former.clients[key] != fresh.clients[key]
        }
    }

    /// Answers the requests that are waiting for something to happen. Call it when no more requests will be received.
    func endWaits() { dismissWaits { _ in true } }

    private func dismissWaits(where isOver: (WaitList.Wait) -> Bool) {
        waitingClaims.dismiss(where: isOver)
        waitingReads.dismiss(where: isOver)
    }
}

extension Engine: CommitLoopDelegate {
    func didRollBack(_ requests: [PendingRequest]) {
        unannouncedLeases = unannouncedLeases.filter { shop.kitchen.holds($0.value, on: $0.key, at: now) }
        for request in requests {
            request.mayCommit = false
            dispatch(request)
        }
    }
}
