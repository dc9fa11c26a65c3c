import CupcakeCore
import CupcakeProtocol
import Posix
import ZeroMQ

/// Everything that the daemon has bound.
final class Sockets: ReplySink {
    /// The sockets of one transport. Each is nil if the settings have no endpoint for it.
    private struct Transport {
        var requests: RequestSocket?
        var feed: FeedSocket?
        /// With CURVE, `feed` admits only those with an owner's rights, and the other keys have these.
        var customersFeed: FeedSocket?
        var tillsFeed: FeedSocket?
    }

    private static let ipc = 0
    private static let tcp = 1

    private let settings: Settings
    private var context: Context?
    private var authenticator: Authenticator?
    private var transports = [Transport(), Transport()]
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
        set(Transport(), at: Self.tcp)
        isTCPBound = false
    }

    /// Returns once the last replies have been sent, or have had their time.
    func close() {
        for index in transports.indices { set(Transport(), at: index) }
        authenticator = nil
        context = nil
    }

    private func bind(_ index: Int, trust: Trust) throws(SystemError) {
        guard let context else { return }
        let listen = settings.listen.filter { ($0.path != nil) == (trust == .local) }
        let feed = settings.feed.filter { ($0.path != nil) == (trust == .local) }
        var transport = Transport()
        if !listen.isEmpty { transport.requests = try RequestSocket(listen, trust: trust, index: index, in: context) }
        if !feed.isEmpty {
            transport.feed = try FeedSocket(
                feed, for: trust == .anonymous ? .anonymous : .staff, trust: trust, in: context)
        }
        if !feed.isEmpty, case .curve = trust {
            transport.customersFeed = try FeedSocket(settings.customersFeed, for: .customers, trust: trust, in: context)
            transport.tillsFeed = try FeedSocket(settings.tillsFeed, for: .tills, trust: trust, in: context)
        }
        set(transport, at: index)
    }

    private func set(_ transport: Transport, at index: Int) {
        transports[index] = transport
        requests = transports.compactMap(\.requests)
        feeds = transports.flatMap { [$0.feed, $0.customersFeed, $0.tillsFeed] }.compactMap(\.self)
    }

    /// Tells libzmq which of the keys that are connecting to admit.
    func admitConnections(of clients: [String: ClientList.Client]) {
        authenticator?.answer { key, domain in
            guard let role = clients[key.z85]?.role else { return false }
            if domain == FeedAudience.Kind.staff.domain { return role.hasOwnersRights }
            return domain != FeedAudience.Kind.tills.domain || role != .customer
        }
    }

    func toPoll(withRequests: Bool) -> [Socket] {
        var all = withRequests ? requests.map(\.socket) : []
        all += feeds.lazy.compactMap(\.socket)
        if let authenticator { all.append(authenticator.socket) }
        return all
    }

    var description: String {
        let names = [requests.flatMap(\.endpoints), transports.compactMap(\.feed).flatMap(\.endpoints)].map {
            $0.isEmpty ? "nothing yet" : $0.map(\.description).joined(separator: " and ")
        }
        let usual = "requests on \(names[0]), feed on \(names[1])"
        guard case .tcp(_, let port?) = transports[Self.tcp].customersFeed?.endpoints.first else { return usual }
        return "\(usual), customers' feed on port \(port)"
    }

    /// The feed on the same transport that is for this connection.
    func feed(beside route: Route, for connection: Caller) -> FeedAccess? {
        let transport = transports[route.socket]
        let own =
            connection.role.hasOwnersRights ? nil : connection.isStaff ? transport.tillsFeed : transport.customersFeed
        guard let feed = own ?? transport.feed, let endpoint = feed.endpoints.first else { return nil }
        return FeedAccess(endpoint: endpoint.description, privateTopic: feed.grantPrivateTopic(to: connection.user))
    }

    func send(_ reply: Frame, to route: Route) -> Bool {
        transports[route.socket].requests?.send(reply, envelope: route.envelope) ?? false
    }

    func publish(_ change: Change, at position: FeedPosition) {
        for feed in feeds { feed.publish(change, at: position) }
    }
}
