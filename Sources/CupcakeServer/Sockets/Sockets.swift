import CupcakeCore
import CupcakeProtocol
import Posix
import ZeroMQ

/// Everything that the daemon has bound.
final class Sockets: ReplySink {
    /// The sockets of one transport. Either is nil if the settings have no endpoint for it.
    private struct Pair {
        var requests: RequestSocket?
        var feed: FeedSocket?
    }

    private static let ipc = 0
    private static let tcp = 1

    private let settings: Settings
    private var context: Context?
    private(set) var authenticator: Authenticator?
    private var pairs = [Pair(), Pair()]
    private(set) var requests: [RequestSocket] = []
    private(set) var feeds: [FeedSocket] = []
    private(set) var isTCPBound = false

    /// Binds the ipc endpoints, and leaves those on tcp to `bindTCP`.
    init(_ settings: Settings) throws(SystemError) {
        let context = try Context()
        self.settings = settings
        self.context = context
        authenticator = settings.secretKey == nil ? nil : try Authenticator(in: context)
        try bind(Self.ipc, trust: .local)
        for isLocal in [true, false] where !settings.feed.contains(where: { ($0.path != nil) == isLocal }) {
            guard let first = settings.listen.first(where: { ($0.path != nil) == isLocal }) else { continue }
            Log.warning("callers on \(first) cannot watch anything; add an endpoint of that kind to feed")
        }
    }

    func bindTCP() throws(SystemError) {
        try bind(Self.tcp, trust: settings.secretKey.map(Trust.curve) ?? .anonymous)
        isTCPBound = true
    }

    func unbindTCP() {
        set(Pair(), at: Self.tcp)
        isTCPBound = false
    }

    /// Returns once the last replies have been sent, or have had their time.
    func close() {
        for index in pairs.indices { set(Pair(), at: index) }
        authenticator = nil
        context = nil
    }

    private func bind(_ index: Int, trust: Trust) throws(SystemError) {
        guard let context else { return }
        let listen = settings.listen.filter { ($0.path != nil) == (trust == .local) }
        let feed = settings.feed.filter { ($0.path != nil) == (trust == .local) }
        var pair = Pair()
        if !listen.isEmpty { pair.requests = try RequestSocket(listen, trust: trust, index: index, in: context) }
        if !feed.isEmpty { pair.feed = try FeedSocket(feed, trust: trust, in: context) }
        set(pair, at: index)
    }

    private func set(_ pair: Pair, at index: Int) {
        pairs[index] = pair
        requests = pairs.compactMap(\.requests)
        feeds = pairs.compactMap(\.feed)
    }

    func toPoll(withRequests: Bool) -> [Socket] {
        var all = withRequests ? requests.map(\.socket) : []
        all += feeds.lazy.compactMap(\.socket)
        if let authenticator { all.append(authenticator.socket) }
        return all
    }

    var description: String {
        let names = [requests.flatMap(\.endpoints), feeds.flatMap(\.endpoints)].map {
            $0.isEmpty ? "nothing yet" : $0.map(\.description).joined(separator: " and ")
        }
        return "requests on \(names[0]), feed on \(names[1])"
    }

    /// The feed on the same transport.
    func feedEndpoint(beside route: Route) -> Endpoint? { pairs[route.socket].feed?.endpoints.first }

    func send(_ reply: Frame, to route: Route) -> Bool {
        pairs[route.socket].requests?.send(reply, envelope: route.envelope) ?? false
    }

    func publish(_ change: Change, at position: FeedPosition) {
        for feed in feeds { feed.publish(change, at: position) }
    }
}
