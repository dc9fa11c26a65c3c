import CupcakeCore
import CupcakeProtocol
import JSON
import Journal
import Posix
import Synchronization
import ZeroMQ

@testable import CupcakeServer
@testable import TestSupport

/// A thread that moves only when told to.
final class ManualWorker: Worker {
    private var jobs: [() -> () -> Void] = []
    private var finished: [() -> Void] = []

    var isIdle: Bool { jobs.isEmpty && finished.isEmpty }

    func run<Value: Sendable>(_ work: @escaping @Sendable () -> Value, then: @escaping (Value) -> Void) {
        jobs.append { [value = work] in { [value = value()] in then(value) } }
    }

    func work() { if !jobs.isEmpty { finished.append(jobs.removeFirst()()) } }

    func report() { if !finished.isEmpty { finished.removeFirst()() } }

    func abandon() {
        jobs = []
        finished = []
    }
}

/// The real engine, store and journal, with a clock, threads and sockets that the test works by hand.
final class Rig {
    private final class Wires: ReplySink, EngineHost {
        var replies: [(id: Int, json: JSON)] = []
        /// Nil while callers take their replies as they come.
        var unread: [Frame]?
        var broadcasts: [FeedMessage] = []
        var isReachable: (Int) -> Bool = { _ in true }

        func send(_ reply: Frame, to route: Route) -> Bool {
            let id = Int(String(decoding: route.envelope.frames.last ?? [], as: UTF8.self))
            guard let id, isReachable(id), let json = try? JSON(parsing: Array(reply.bytes)) else { return false }
            replies.append((id, json))
            unread?.append(reply)
            return true
        }

        func publish(_ change: Change, at position: FeedPosition) {
            broadcasts.append(FeedMessage(change: change, position: position))
        }

        func feed(beside route: Route, for connection: Caller) -> FeedAccess? { nil }

        func useTimeZone(named name: String?) {}

        func complete(_ status: inout DaemonStatus) {}

        func reload(for requester: Requester?, then report: @escaping (Result<ReloadOutcome, Refusal>) -> Void) {
            report(.success(ReloadOutcome(needsRestart: [], former: nil)))
        }
    }

    /// A Wednesday, 2030-01-02, at 09:00 UTC.
    static let start = 1_893_574_800
    private static let catalog = ResortCatalog(Catalog.builtIn)

    let engine: Engine
    let writer = ManualWorker()
    let lookups = ManualWorker()
    let slowReads = ManualWorker()
    let housekeeping = ManualWorker()
    private let wires = Wires()
    private var lastID = 0

    /// `settings` are the members of a settings file. Order files are off unless they turn them on.
    init(
        _ disk: SimulatedDisk = SimulatedDisk(), settings members: String = "", dice: Dice = Dice(seed: 1),
        segmentSize: Int = 1 << 20, now: Moment = Moment(secondsSince1970: start, elapsedMilliseconds: 0),
        configure: (inout Settings) -> Void = { _ in }, join: (Engine) throws -> Void = { _ in }
    ) throws {
        var settings = try Self.settings(members)
        configure(&settings)
        let (store, shop) = try Store.open(disk, segmentSize: segmentSize)
        engine = Engine(
            shop: shop, store: store, settings: settings,
            workers: Workers(
                writer: writer, lookups: lookups, slowReads: slowReads, housekeeping: housekeeping),
            sink: wires, now: now, newToken: dice.token)
        engine.host = wires
        try join(engine)
        try engine.adopt(settings)
    }

    deinit {
        for worker in workers { worker.abandon() }
    }

    /// Ends a daemon that may have work under way. That work holds on to the engine, so it is left to fail and finish.
    func end(cutOffFrom disk: SimulatedDisk) {
        loseReplies { _ in true }
        quietly { disk.whileUnplugged { settle() } }
    }

    /// A simulation starts thousands of times with the same few settings, and would spend a sixth of its time on them.
    private static let recentSettings = Mutex(RecentMap<String, Settings>(generationSize: 64))

    static func settings(_ members: String) throws -> Settings {
        if let settings = recentSettings.withLock({ $0[members] }) { return settings }
        var settings = Settings()
        settings.writesOrderFiles = false
        settings.catalog = catalog
        try settings.read(JSON(parsing: Array("{\(members)}".utf8)), in: "/")
        recentSettings.withLock { $0[members] = settings }
        return settings
    }

    var workers: [ManualWorker] { [writer, lookups, slowReads, housekeeping] }

    /// Adds a client, whose key is its name.
    func enrol(_ name: String, as role: Role) -> Peer {
        var settings = engine.settings
        settings.clients[name] = ClientList.Client(name: name, role: role, publicKey: name)
        try? engine.adopt(settings)
        return .curve(key: name)
    }

    func revoke(_ name: String) {
        var settings = engine.settings
        settings.clients[name] = nil
        try? engine.adopt(settings)
    }

    func loseReplies(where isLost: @escaping (Int) -> Bool) { wires.isReachable = { !isLost($0) } }

    /// From now on each reply stays with the socket, as it does when its caller does not read.
    func leaveRepliesUnread() { wires.unread = [] }

    func readReplies() { wires.unread = nil }

    var unreadBytes: Int { wires.unread?.reduce(0) { $0 + $1.bytes.count } ?? 0 }

    /// Returns the id that its reply will have. Unless it names a connection, a request has one of its own.
    @discardableResult
    func send(_ request: [UInt8], as peer: Peer = .tester, on connection: String? = nil) -> Int {
        lastID += 1
        var envelope = Envelope()
        for var frame in [connection ?? "\(lastID)", "\(lastID)"] { frame.withUTF8 { envelope.append($0) } }
        engine.receive(PendingRequest(request, from: peer, route: Route(socket: 0, envelope: envelope), at: engine.now))
        return lastID
    }

    @discardableResult
    func send(_ request: String, as peer: Peer = .tester, on connection: String? = nil) -> Int {
        send(Array(request.utf8), as: peer, on: connection)
    }

    func takeReplies() -> [(id: Int, json: JSON)] { exchange(&wires.replies, with: []) }

    /// In the order of their requests.
    func takeSortedReplies() -> [JSON] { takeReplies().sorted { $0.id < $1.id }.map(\.json) }

    func takeBroadcasts() -> [FeedMessage] { exchange(&wires.broadcasts, with: []) }

    /// Lets the threads run until they have nothing left to do.
    func settle(only chosen: [ManualWorker]? = nil) {
        engine.flush()
        while !(chosen ?? workers).allSatisfy(\.isIdle) || engine.readPacer.hasReads {
            for worker in chosen ?? workers {
                worker.work()
                worker.report()
            }
            engine.flush()
        }
    }

    func ask(_ request: String, as peer: Peer = .tester) throws -> JSON {
        let id = send(request, as: peer)
        settle()
        guard let index = wires.replies.firstIndex(where: { $0.id == id }) else {
            throw Violation(description: "no reply to \(request)")
        }
        return wires.replies.remove(at: index).json
    }

    /// Moves the time elapsed on. The wall clock goes with it, and then steps by `step`.
    func wait(seconds: Int, step: Int = 0) {
        engine.now = Moment(
            secondsSince1970: engine.now.timestamp.secondsSince1970 + seconds + step,
            elapsedMilliseconds: engine.now.elapsedMilliseconds + 1000 * seconds)
        engine.tick()
    }

    /// Lets some seconds pass, in each of which the threads finish their work.
    func run(seconds: Int) {
        for _ in 0..<seconds {
            wait(seconds: 1)
            settle()
        }
    }
}

extension Peer {
    static var tester: Peer { .local(user: "tester") }
}

/// Runs a test that makes the daemon log errors on purpose.
func quietly<Value>(_ body: () throws -> Value) rethrows -> Value { try Log.$isMuted.withValue(true, operation: body) }

/// A request to place an order. `extra` are more of the order's members, each after a comma.
func placing(key: String? = nil, name: String = "Test Customer", quantity: Int = 12, _ extra: String = "") -> String {
    """
    {"op":"order.place","key":\(key.map { "\"\($0)\"" } ?? "null"),"order":{"type":2,"quantity":\(quantity),\
    "name":"\(name)","streetAddress":"1 \(name) Street","city":"Springfield","zip":"01101"\(extra)}}
    """
}

extension JSON {
    var text: String { String(decoding: source, as: UTF8.self) }

    /// `ok`, or the error's code.
    var code: String { self["ok"]?.bool == true ? "ok" : self["error"]?["code"]?.string ?? "" }

    /// Each fault as `field:code`.
    var faults: [String] {
        self["error"]?["fields"]?.array?.map { "\($0["field"]?.string ?? ""):\($0["code"]?.string ?? "")" } ?? []
    }

    var order: Order? { self["order"].flatMap(Order.init(json:)) }

    /// The numbers of the orders in a list.
    var numbers: [Int] { self["orders"]?.array?.compactMap { $0["number"]?.int } ?? [] }
}

extension SimulatedDisk {
    /// The paths of the files that have this text.
    func paths(containing text: String) -> [String] {
        files.filter { $0.value.contains(run: Array(text.utf8)) }.keys.sorted()
    }
}
