import CupcakeCore
import CupcakeProtocol
import Glibc
import Journal
import Posix
import ZeroMQ

/// The socket thread: it joins the sockets, the signals and the clock to the engine, and never waits for the disk.
package final class Daemon {
    private enum Phase {
        case serving
        case stopping(deadlineMilliseconds: Int)
    }

    /// Few enough that the disk gets its next batch, and callers their replies, without waiting for the rest.
    private static let requestsPerTurn = 64
    /// About one sync. Waking an idle core costs more than an order does, and each order would need it twice.
    private static let awakeMicroseconds = 500
    private static let tickMilliseconds = (busy: 100, idle: 1000)
    private static let stopMilliseconds = 10_000

    let source: SettingsSource
    /// As they were at the start, and as they are after the latest reload.
    let original: Settings
    var settings: Settings
    let manager = ServiceManager()
    let disk: RealDisk
    let engine: Engine
    let sockets: Sockets
    let orderFiles: OrderFiles?
    private let signals: Signals
    private let socketFiles: [SocketFile]
    private let workers: (disk: WorkerThread, reader: WorkerThread)
    private var phase = Phase.serving
    private var last = (tick: 0, report: 0, reportedNumber: 0)
    private var nextPing = 0
    /// Whether the last turn took a request or a worker's result, so that more is likely to follow.
    private var isInDemand = false

    /// Touches nothing until the settings are sound, and binds nothing until the journal is replayed.
    package init(_ source: SettingsSource) throws {
        self.source = source
        let settings = try Settings(source)
        (original, self.settings) = (settings, settings)
        prepareProcess()
        disk = try RealDisk.claiming(settings.dataDirectory)
        try disk.requireJournalForOrderFiles()
        socketFiles = try (settings.listen + settings.feed).compactMap(\.path).map(SocketFile.init)

        let random = RandomPool()
        let shop = Shop(seed: random.next())
        settings.apply(to: shop)
        manager.tell("STATUS=Reading the journal")
        let store = try Store(disk, into: shop, filedThrough: OrderFiles.filedThrough(on: disk))
        last.reportedNumber = shop.orders.lastNumber

        signals = try Signals()
        sockets = try Sockets(settings)
        workers = (try WorkerThread(), try WorkerThread(humble: true))
        engine = Engine(
            shop: shop, store: store, disk: workers.disk, reader: workers.reader, outlet: sockets, now: .now,
            newToken: random.token)
        orderFiles = settings.writesOrderFiles ? OrderFiles(store: store, disk: disk) : nil
        try orderFiles?.start()
    }

    package func run() throws(Failure) {
        let orders = OrderStatus.allCases.reduce(0) { $0 + engine.shop.orders.counts[$1] }
        Log.info("ready: \(sockets.description), \(orders) orders in \(disk.location)")
        manager.tell("READY=1\nSTATUS=Serving")
        while case .serving = phase { turn() }

        manager.tell("STOPPING=1")
        engine.dismissWaitingClaims { _ in true }
        engine.flush()
        while case .stopping(let deadline) = phase, !engine.isIdle, engine.now.elapsedMilliseconds < deadline { turn() }
        sockets.close()
        guard engine.isIdle else { throw Failure(.other, "stopped without waiting longer for the disk") }
        do { try engine.store.close() } catch { Log.warning("the journal was left unsealed: \(error)") }
        orderFiles?.finish()
        for file in socketFiles { file.remove() }
        Log.info("stopped")
    }

    private func turn() {
        let isServing = if case .serving = phase { true } else { false }
        let doors = isServing ? sockets.doors.map(\.socket) : []
        let ready = poll(
            doors + sockets.feeds.compactMap(\.socket) + (sockets.authenticator.map { [$0.socket] } ?? []),
            descriptors: [
                signals.descriptor, workers.disk.hasResults.descriptor, workers.reader.hasResults.descriptor,
            ],
            milliseconds: deadlineMilliseconds - monotonicMicroseconds() / 1000,
            awakeMicroseconds: exchange(&isInDemand, with: false) ? Self.awakeMicroseconds : 0)
        engine.now = .now
        let now = engine.now.elapsedMilliseconds

        if ready.contains(signals.descriptor) { handle(signal: signals.next()) }
        sockets.authenticator?.answer { settings.clients[$0.z85] != nil }
        for feed in sockets.feeds { feed.readSubscriptions() }
        for worker in [workers.disk, workers.reader] where ready.contains(worker.hasResults.descriptor) {
            worker.collect()
            isInDemand = true
        }
        for (index, door) in sockets.doors.enumerated() where isServing && door.socket.mayHaveInput {
            for _ in 0..<Self.requestsPerTurn {
                guard let message = door.receive() else { break }
                receive(message, atDoor: index)
                isInDemand = true
            }
        }
        if now >= last.tick + Self.tickMilliseconds.busy { tick(at: now) }
        if now >= nextPing { pingWatchdog() }
        engine.flush()
        for feed in sockets.feeds { feed.beat(at: now, positions: engine.syncedPositions) }
    }

    private var deadlineMilliseconds: Int {
        let tick = last.tick + (engine.hasDeadlines ? Self.tickMilliseconds.busy : Self.tickMilliseconds.idle)
        return sockets.feeds.reduce(min(tick, nextPing)) { min($0, $1.deadlineMilliseconds) }
    }

    private func handle(signal: Int32) {
        guard case .serving = phase else { return }
        guard signal != SIGHUP else { return reload { _ in } }
        Log.info("stopping")
        phase = .stopping(deadlineMilliseconds: engine.now.elapsedMilliseconds + Self.stopMilliseconds)
    }

    private func tick(at now: Int) {
        last.tick = now
        engine.tick()
        for door in sockets.doors { door.forgetEmptyBacklogs() }
        // A line for each order would drown the log in a rush, so there is at most one a second.
        let (first, latest) = (last.reportedNumber + 1, engine.vitals.figures.lastNumber)
        guard latest >= first, now >= last.report + 1000 else { return }
        Log.info(first == latest ? "stored order \(first)" : "stored orders \(first) to \(latest)")
        (last.report, last.reportedNumber) = (now, latest)
    }

    /// The ping goes by way of the disk thread, so it stops if either thread hangs.
    private func pingWatchdog() {
        nextPing = .max
        guard let interval = manager.pingMilliseconds else { return }
        workers.disk.run {
        } then: { [self] in
            manager.tell("WATCHDOG=1")
            nextPing = engine.now.elapsedMilliseconds + interval
        }
    }
}
