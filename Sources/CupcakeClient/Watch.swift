import CupcakeProtocol
import CupcakeValues
import JSON
import Posix

/// One step of a watch.
///
/// To keep a copy of the daemon's state, replace it on each snapshot and apply each change to it.
public struct Update<Snapshot: Sendable, Change: Sendable>: Sendable {
    /// The kinds of update.
    public enum Content: Sendable {
        /// The whole state. It is the first update, and the first one after any change was missed.
        case snapshot(Snapshot)
        /// One change to the state.
        case change(Change)
        /// The daemon cannot be reached. This is sent once for each new reason. The watch keeps trying, and resumes
        /// with a snapshot.
        case interrupted(ClientError)
    }

    /// What has happened.
    public let content: Content
    let writeMembers: @Sendable (inout JSONWriter) -> Void

    /// The update as one line of JSON. A change is the feed's message. Otherwise `event` is `snapshot` or
    /// `interrupted`.
    public var json: String { JSONWriter.text(writeMembers) }
}

/// Follows one of the daemon's topics until its task is cancelled, and resyncs by itself.
///
/// It throws if the daemon cannot be reached at the start, or refuses it. If the reader falls behind, a bounded
/// number of changes wait for it. Later ones are dropped, and it then gets a new snapshot.
public struct Watch<Snapshot: Sendable, Change: Sendable>: AsyncSequence, Sendable {
    /// A snapshot, a change or an interruption.
    public typealias Element = Update<Snapshot, Change>

    let client: CupcakeClient
    let topics: @Sendable (Greeting) throws(ClientError) -> [String]
    /// Fetches the state and its position in the feed. Without a position gaps cannot be seen, and every change is
    /// passed on.
    let snapshot: @Sendable () async throws(ClientError) -> (Snapshot, FeedPosition?)
    let writeSnapshot: @Sendable (Snapshot, inout JSONWriter) -> Void
    let change: @Sendable (CupcakeValues.Change) -> Change?

    /// Makes an iterator with a subscription of its own, which starts at its first `next()`.
    public func makeAsyncIterator() -> Iterator { Iterator(watch: self) }

    /// Delivers a watch's updates. Its subscription closes when it is released.
    public struct Iterator: AsyncIteratorProtocol {
        fileprivate let watch: Watch
        private var subscription: Subscription?
        private var position: FeedPosition?
        private var hasStarted = false
        private var interruption: ClientError?

        fileprivate init(watch: Watch) { self.watch = watch }

        /// Waits for the next update. Returns nil once the task is cancelled.
        public mutating func next() async throws(ClientError) -> Element? {
            while true {
                do {
                    guard let subscription else { return try await resync() }
                    if let update = try await read(subscription) { return update }
                } catch {
                    subscription = nil
                    if error == .cancelled { return nil }
                    if case .refused(let refusal) = error, !refusal.isRetryable { throw error }
                    guard hasStarted else { throw error }
                    guard error == interruption else {
                        interruption = error
                        return Element(content: .interrupted(error)) { $0.member("event", "interrupted") }
                    }
                    guard (try? await Task.sleep(for: .milliseconds(250))) != nil else { return nil }
                }
            }
        }

        private mutating func resync() async throws(ClientError) -> Element {
            let greeting = try await watch.client.send(.hello)
            let fresh = try Subscription(watch.client.connection, greeting: greeting, topics: watch.topics(greeting))
            // A first message shows that the daemon has the subscription, so no change after the snapshot can be
            // missed.
            let first = try await fresh.next()
            let (snapshot, position) = try await watch.snapshot()
            fresh.unread = first
            subscription = fresh
            self.position = position
            hasStarted = true
            interruption = nil
            return Element(content: .snapshot(snapshot)) { [write = watch.writeSnapshot] in
                $0.member("event", "snapshot")
                write(snapshot, &$0)
            }
        }

        private mutating func read(_ subscription: Subscription) async throws(ClientError) -> Element? {
            let message = try await subscription.next()
            switch position?.advance(to: message) ?? .apply {
            case .skip: break
            case .resync: self.subscription = nil
            case .apply:
                guard let change = message.change.flatMap(watch.change) else { break }
                return Element(content: .change(change), writeMembers: message.writeMembers)
            }
            return nil
        }
    }
}

/// A subscriber socket, closed when the last reference to it goes.
private final class Subscription {
    private static let silenceMilliseconds = 3000

    private let connection: Connection
    private let id: Int
    private let feed: String
    private let greeting: Greeting
    var unread: FeedMessage?

    init(_ connection: Connection, greeting: Greeting, topics: [String]) throws(ClientError) {
        guard let endpoint = greeting.feed.flatMap(connection.target.feed) else {
            throw .unreachable("the daemon has no feed on this transport; add one to `feed` in its settings")
        }
        self.connection = connection
        self.greeting = greeting
        feed = endpoint.description
        id = connection.nextID()
        connection.post(.subscribe(id: id, endpoint, topics: topics))
    }

    deinit { connection.post(.cancel(id: id)) }

    func next() async throws(ClientError) -> FeedMessage {
        if let message = unread.take() { return message }
        let deadline = monotonicMicroseconds() / 1000 + Self.silenceMilliseconds
        let json = try await connection.ask(id: id) { .listen(id: id, deadline: deadline, $0) }?.json
        guard let message = json.flatMap(FeedMessage.init(json:)) else {
            // Whatever silenced the feed has probably silenced the connection for requests too.
            connection.post(.reconnect)
            throw .unreachable("the feed at \(feed) is silent; check that the daemon runs and that nothing blocks it")
        }
        guard let sealed = json?["sealed"]?.string else { return message }
        let change = greeting.privateTopic?.open(sealed, onListOf: greeting.user)
        return FeedMessage(change: change.map(CupcakeValues.Change.favorite), position: message.position)
    }
}
