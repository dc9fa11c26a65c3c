import CupcakeCore
import CupcakeProtocol
import Journal
import Posix
import ZeroMQ

/// The socket thread: it joins the sockets, the signals and the clock to the engine, and never waits for the disk.
package final class Daemon {
    /// A turn is kept short, so that in a rush the disk gets its next batch and callers their replies without delay.
    private static let requestsPerTurn = 48
    /// How long to keep polling before sleeping, after a turn that had work. It is about one sync, because waking an
    /// idle core costs more than an order does.
    private static let awakeMicroseconds = 500
    private static let tickMilliseconds = (busy: 100, idle: 1000)
    private static let stopMilliseconds = (requests: 10_000, followers: 2000)

    let source: SettingsSource
    /// The settings at the start. The engine has those of the latest reload.
    let startSettings: Settings
    let manager = ServiceManager()
    let engine: Engine
    let sockets: Sockets
    private let signals: SignalQueue
    private let socketFiles: [SocketFile]
    private let threads: [WorkerThread]
    private lazy var descriptors = [signals.descriptor] + threads.map(\.hasResults.descriptor)
    private let writer: WorkerThread
    private(set) var bindFailure: SystemError?
    private var isServing = true
    private var hadWork = false
    private var lastTickMilliseconds = 0
    private var nextPingMilliseconds = 0
    private var orderLog: OrderLog
    /// Nil until the daemon is ready.
    private var zoneName: String?

    /// Touches nothing until the settings are sound, and binds nothing until the journal is replayed.
    package init(_ source: SettingsSource) throws {
        self.source = source
        startSettings = try Settings(source)
        try prepareProcess()
        let disk = try Directory.claiming(startSettings.dataDirectory)
        socketFiles = try (startSettings.listen + startSettings.feed).compactMap(\.path).map(SocketFile.init)

        let random = RandomPool()
        manager.tell("STATUS=Reading the journal")
        let (store, shop) = try disk.openStore(inCluster: startSettings.cluster != nil)
        orderLog = OrderLog(lastNumber: shop.orders.lastNumber)

        signals = try SignalQueue()
        sockets = try Sockets(startSettings)
        if startSettings.cluster == nil { try sockets.bindTCP() }
        writer = try WorkerThread()
        let lookups = try WorkerThread()
        let slowReads = try WorkerThread(lowPriority: true)
        let housekeeping = try WorkerThread()
        threads = [writer, lookups, slowReads, housekeeping]
        let workers = Workers(
            writer: writer, lookups: lookups, slowReads: slowReads, housekeeping: housekeeping)
        engine = Engine(
            shop: shop, store: store, settings: startSettings, workers: workers, sink: sockets, now: .now,
            newToken: random.token)
        engine.host = self
        if let cluster = startSettings.cluster {
            try engine.join(as: cluster.node, appending: cluster.connect(), redacting: cluster.connect())
        }
        try adopt(startSettings)
    }

    package func run() throws(Failure) {
        followTimeZone()
        turn(forMilliseconds: Self.stopMilliseconds.followers) { engine.features.settings.isStoring(in: engine) }
        for problem in engine.features.settings.problems { Log.warning(problem) }
        zoneName = LocalTime.zoneName
        let orders = "\(engine.shop.orders.counts.total) orders in \(engine.store.disk.location)"
        Log.info("ready: \(sockets.description), \(orders), time zone \(LocalTime.zoneName)")
        manager.tell("READY=1\nSTATUS=Serving")
        while isServing, engine.leadership?.reasonToExit == nil { turn() }
        isServing = false
        engine.leadership?.stop()

        manager.tell("STOPPING=1")
        engine.readPacer.removeAll { engine.responder.turnAway($0) }
        turn(forMilliseconds: Self.stopMilliseconds.requests) { !engine.isIdle }
        engine.endWaits()
        guard engine.isIdle else { throw Failure(.other, "stopped without waiting longer for the disk") }
        sockets.close()
        do { try engine.leadership?.resign() } catch {
            Log.warning("the other nodes must wait for the lease: \(error)")
        }
        engine.checkpointer.prepareForStop()
        engine.flush()
        turn(forMilliseconds: Self.stopMilliseconds.followers) {
            engine.features.orderFiles?.follow(at: engine.now)
            return engine.features.orderFiles?.isCatchingUp == true || engine.checkpointer.isSaving
                || engine.features.settings.isStoring(in: engine)
        }
        do { try engine.store.log.close() } catch { Log.warning("the journal was left unsealed: \(error)") }
        for file in socketFiles { file.remove() }
        if let reason = engine.leadership?.reasonToExit { throw Failure(.badJournal, reason) }
        Log.info("stopped")
    }

    private func turn(forMilliseconds limit: Int, while hasWork: () -> Bool) {
        let deadline = engine.now.elapsedMilliseconds + limit
        while hasWork(), engine.now.elapsedMilliseconds < deadline { turn() }
    }

    private func turn() {
        let ready = poll(
            sockets.toPoll(withRequests: isServing),
            descriptors: descriptors,
            milliseconds: deadlineMilliseconds - monotonicMicroseconds() / 1000,
            awakeMicroseconds: exchange(&hadWork, with: false) ? Self.awakeMicroseconds : 0)
        engine.now = .now
        let now = engine.now.elapsedMilliseconds

        if ready.contains(signals.descriptor) { handle(signals.next()) }
        sockets.admitConnections(of: engine.settings.clients)
        for feed in sockets.feeds { feed.readSubscriptions() }
        for thread in threads where ready.contains(thread.hasResults.descriptor) {
            thread.collect()
            hadWork = true
        }
        for socket in sockets.requests where isServing && socket.socket.mayHaveInput {
            for _ in 0..<Self.requestsPerTurn {
                guard let request = socket.receive(at: engine.now) else { break }
                engine.receive(request)
                hadWork = true
            }
        }
        if now >= lastTickMilliseconds + Self.tickMilliseconds.busy { tick(at: now) }
        if now >= nextPingMilliseconds { pingWatchdog() }
        engine.flush()
        if isServing, sockets.isTCPBound != engine.isLeading { followRole() }
        for feed in sockets.feeds { feed.sendHeartbeats(at: now, positions: engine.commitLoop.syncedPositions) }
    }

    /// A cluster's node listens on tcp only while it leads, which is how a stock socket finds the leader.
    private func followRole() {
        guard engine.isLeading else { return sockets.unbindTCP() }
        do {
            try sockets.bindTCP()
            bindFailure = nil
        } catch {
            // The port may still be closing from this node's last term, so the next turn tries again.
            if exchange(&bindFailure, with: error) == nil { Log.warning(error.description) }
        }
    }

    private var deadlineMilliseconds: Int {
        guard !engine.readPacer.hasReads else { return 0 }
        let isBusy = engine.hasDeadlines || manager.hasUnsentMessages
        let tick = lastTickMilliseconds + (isBusy ? Self.tickMilliseconds.busy : Self.tickMilliseconds.idle)
        return sockets.feeds.reduce(min(tick, nextPingMilliseconds)) { min($0, $1.deadlineMilliseconds) }
    }

    private func handle(_ signal: SignalQueue.Signal) {
        guard isServing else { return }
        switch signal {
        case .hangUp:
            reload(for: nil) { _ in }
        case .stop:
            Log.info("stopping")
            isServing = false
        }
    }

    private func tick(at now: Int) {
        lastTickMilliseconds = now
        // A tick can commit events, which a daemon that is stopping might not get to sync.
        if isServing { engine.tick() }
        manager.sendUnsentMessages()
        orderLog.report(lastNumber: engine.commitLoop.syncedCounts.lastNumber, at: now)
        LocalTime.followMachineZone()
        if let zoneName, zoneName != LocalTime.zoneName { followTimeZone() }
    }

    func followTimeZone() {
        engine.shop.timeZone = LocalTime.portableZoneName
        engine.shop.skippedTimes = ClockGaps().skippedTimes
        guard let former = zoneName, former != LocalTime.zoneName else { return }
        zoneName = LocalTime.zoneName
        Log.info("the time zone is now \(LocalTime.zoneName)")
    }

    /// The ping goes by way of the thread that writes the journal, so it stops if either thread hangs.
    ///
    /// In a cluster that thread also waits for the database, which no restart would cure. So there the ping goes
    /// straight out, and a node whose writer hangs loses its lease instead.
    private func pingWatchdog() {
        nextPingMilliseconds = .max
        guard let interval = manager.pingMilliseconds else { return }
        let ping = { [self] in
            manager.tell("WATCHDOG=1")
            nextPingMilliseconds = engine.now.elapsedMilliseconds + interval
        }
        if engine.leadership == nil { writer.run({}, then: ping) } else { ping() }
    }
}

/// Logs the orders that have been stored. A line for each would drown the log in a rush, so there is one a second.
private struct OrderLog {
    var lastNumber: Int
    var lastMilliseconds = 0

    mutating func report(lastNumber latest: Int, at now: Int) {
        let first = lastNumber + 1
        guard latest >= first, now >= lastMilliseconds + 1000 else { return }
        Log.info(first == latest ? "stored order \(first)" : "stored orders \(first) to \(latest)")
        lastNumber = latest
        lastMilliseconds = now
    }
}
