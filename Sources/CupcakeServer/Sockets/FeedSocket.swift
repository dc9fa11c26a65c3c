import CupcakeCore
import CupcakeProtocol
import JSON
import Posix
import ZeroMQ

/// An XPUB socket, and the topics on it that need heartbeats.
final class FeedSocket {
    static let mostSubscriptions = 10_000
    private static let heartbeatMilliseconds = 1000
    /// New subscribers are greeted together, at most this often.
    private static let greetingMilliseconds = 20
    private static let orders = Array(Topic.orders.name.utf8)
    private static let sandwiches = Array(Topic.sandwiches.name.utf8)

    private var audience: FeedAudience
    private let trust: Trust
    private let context: Context
    private(set) var endpoints: [Endpoint]
    /// Nil from `dropSubscribers` until the port is free to be bound again.
    private(set) var socket: Socket?
    /// For each subscribed prefix, the names of the topics that need heartbeats because of it.
    private var subscriptions: [[UInt8]: [[UInt8]]] = [:]
    private var coveringOrders: Set<[UInt8]> = []
    private var ungreeted: Set<[UInt8]> = []
    private var next = (heartbeat: 0, greeting: 0)
    private var writer = JSONWriter()

    init(_ endpoints: [Endpoint], for audience: FeedAudience.Kind, trust: Trust, in context: Context)
        throws(SystemError)
    {
        self.audience = FeedAudience(audience)
        self.endpoints = endpoints
        self.trust = trust
        self.context = context
        try bind()
    }

    private func bind() throws(SystemError) {
        var options: [Socket.Option] = [
            .reportEverySubscription, .longestFrame(1024), .sendQueue(10_000),
            // A revoked key must not be sent what is still queued for it.
            .linger(milliseconds: trust == .local ? 200 : 0),
        ]
        if case .curve = trust { options.append(.domain(audience.kind.domain)) }
        let fresh = try Socket(.publisher, in: context, options: trust.options + options)
        // `hello` tells a client of one endpoint, and the client uses only its port. So every host gets the same port.
        var chosen: UInt16?
        endpoints = try endpoints.map { endpoint throws(SystemError) in
            guard case .tcp(let host, nil) = endpoint else { return try fresh.bind(endpoint) }
            if let chosen, let bound = try? fresh.bind(.tcp(host: host, port: chosen)) { return bound }
            let bound = try fresh.bind(endpoint)
            if chosen == nil, case .tcp(_, let port) = bound { chosen = port }
            return bound
        }
        socket = fresh
    }

    var subscriptionCount: Int { subscriptions.count }

    /// When `sendHeartbeats` next has something to do.
    var deadlineMilliseconds: Int {
        socket == nil || !ungreeted.isEmpty ? next.greeting : subscriptions.isEmpty ? .max : next.heartbeat
    }

    func grantPrivateTopic(to user: String) -> PrivateTopic? { audience.grantPrivateTopic(to: user) }

    /// A key is checked only when it connects. So when these clients' rights have changed, everyone must connect again.
    func dropSubscribers(withdrawingTopicsOf users: [String]) {
        guard case .curve = trust else { return }
        for user in users { audience.withdrawPrivateTopic(from: user) }
        socket = nil
        subscriptions = [:]
        coveringOrders = []
        ungreeted = []
    }

    func readSubscriptions() {
        for _ in 0..<1000 {
            guard let socket, socket.mayHaveInput, socket.receiveFrame() else { return }
            let prefix = Array(socket.frame.dropFirst())
            // libzmq reports every arrival, but only a prefix's last departure.
            if socket.frame.first == 1 {
                track(prefix)
            } else if socket.frame.first == 0 {
                subscriptions[prefix] = nil
                coveringOrders.remove(prefix)
            }
        }
    }

    private func track(_ prefix: [UInt8]) {
        let fixed = [Self.orders, Self.sandwiches].filter {
            $0.starts(with: prefix) && audience.topic(named: $0) != nil
        }
        let topics = fixed.isEmpty && audience.topic(named: prefix) != nil ? [prefix] : fixed
        guard !topics.isEmpty else { return }
        if fixed.contains(Self.orders) { coveringOrders.insert(prefix) }
        if subscriptions.count < Self.mostSubscriptions || !fixed.isEmpty { subscriptions[prefix] = topics }
        if ungreeted.count < Self.mostSubscriptions { ungreeted.formUnion(topics) }
    }

    /// Sends the heartbeats that are due. `positions` gives the synced versions, and is called only if any are.
    func sendHeartbeats(at now: Int, positions: () -> (Topic) -> FeedPosition) {
        guard now >= deadlineMilliseconds else { return }
        next.greeting = now + Self.greetingMilliseconds
        if socket == nil { try? bind() }
        var due = exchange(&ungreeted, with: [])
        if now >= next.heartbeat {
            next.heartbeat = now + Self.heartbeatMilliseconds
            due.formUnion(subscriptions.values.joined())
        }
        let position = positions()
        for name in due {
            guard let topic = audience.topic(named: name) else { continue }
            send(on: name, FeedMessage(change: nil, position: position(topic)).writeMembers)
        }
    }

    func publish(_ change: Change, at position: FeedPosition) {
        if case .order = change, coveringOrders.isEmpty { return }
        if audience.mayRead(change.topic) {
            send(on: Array(change.topic.name.utf8), FeedMessage(change: change, position: position).writeMembers)
        } else if case .favorite(let change) = change, let topic = audience.privateTopics[change.user] {
            publish(change, on: topic, at: position)
        }
    }

    /// A list that nobody watches is not published, so others cannot even tell that some list has changed.
    private func publish(_ change: FavoriteChange, on topic: PrivateTopic, at position: FeedPosition) {
        let name = Array(topic.name.utf8)
        guard subscriptions[name] != nil else { return }
        send(on: name) { writer in
            writer.member("event", "changed")
            writer.member("sealed", topic.seal(change))
            position.writeMembers(to: &writer)
        }
    }

    private func send(on name: [UInt8], _ writeMembers: (inout JSONWriter) -> Void) {
        guard let socket else { return }
        let body = writer.rewrite { $0.object(writeMembers) }
        if name.withUnsafeBufferPointer({ socket.sendFrame($0, more: true) }) == .queued {
            _ = socket.sendFrame(body, more: false)
        }
    }
}
