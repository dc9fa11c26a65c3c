import CupcakeCore
import CupcakeProtocol
import JSON
import Journal

@testable import CupcakeServer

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

    func abandon() { (jobs, finished) = ([], []) }
}

/// The real engine, store and journal, with a clock, threads and sockets that the test works by hand.
final class Rig {
    private final class Wires: Outlet {
        var replies: [(id: Int, json: JSON)] = []
        var broadcasts: [FeedMessage] = []
        var isReachable: (Int) -> Bool = { _ in true }

        func send(_ reply: Bytes, to route: Route) -> Bool {
            guard isReachable(route.door), let json = try? JSON(parsing: Array(reply)) else { return false }
            replies.append((route.door, json))
            return true
        }

        func isSwamped(_ route: Route) -> Bool { false }

        func publish(_ change: Change, at position: FeedPosition) {
            broadcasts.append(FeedMessage(change: change, position: position))
        }
    }

    /// A Wednesday, 2030-01-02, at 09:00 UTC.
    static let start = 1_893_574_800

    let engine: Engine
    let writer = ManualWorker()
    let reader = ManualWorker()
    private let wires = Wires()
    private var lastID = 0

    init(
        _ disk: SimulatedDisk = SimulatedDisk(), dice: Dice = Dice(seed: 1), segmentSize: Int = 1 << 20,
        now: Moment = Moment(secondsSince1970: start, elapsedMilliseconds: 0), configure: (Shop) -> Void = { _ in }
    ) throws {
        let shop = Shop(seed: dice.next())
        shop.resorts = Self.resorts
        configure(shop)
        let store = try Store(disk, into: shop, segmentSize: segmentSize)
        engine = Engine(
            shop: shop, store: store, disk: writer, reader: reader, outlet: wires, now: now, newToken: dice.token)
    }

    deinit {
        writer.abandon()
        reader.abandon()
    }

    private static let resorts = Catalog.builtIn

    func loseReplies(where isLost: @escaping (Int) -> Bool) { wires.isReachable = { !isLost($0) } }

    /// Returns the id that its reply will have.
    @discardableResult
    func send(_ request: [UInt8], as caller: Caller = .local) -> Int {
        lastID += 1
        let ticket = Ticket(
            request, spellings: .standard, from: caller,
            route: Route(door: lastID, envelope: Envelope()), at: engine.now)
        switch ticket.command {
        case .success(.hello), .success(.status), .success(.reload):
            engine.admit(ticket)
            engine.replyNow(ticket) { _ in }
        default:
            if engine.admitIfThereIsRoom(ticket) { engine.execute(ticket) }
        }
        return lastID
    }

    @discardableResult
    func send(_ request: String, as caller: Caller = .local) -> Int { send(Array(request.utf8), as: caller) }

    func takeReplies() -> [(id: Int, json: JSON)] { exchange(&wires.replies, with: []) }

    func takeBroadcasts() -> [FeedMessage] { exchange(&wires.broadcasts, with: []) }

    /// Lets the threads run until they have nothing left to do.
    func settle() {
        engine.flush()
        while !writer.isIdle || !reader.isIdle {
            for worker in [writer, reader] {
                worker.work()
                worker.report()
            }
            engine.flush()
        }
    }

    func ask(_ request: String, as caller: Caller = .local) throws -> JSON {
        let id = send(request, as: caller)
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
}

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
}
