import CupcakeProtocol
import CupcakeValues
import Posix

/// A list of favorites that works without the daemon. A change shows at once, is kept in a file, and is sent later.
///
///     let favorites = try OfflineFavorites(client: client, file: "favorites.json")
///     try favorites.add("snowbird")
///     for try await state in favorites.updates() { print(state.resorts, state.waiting.count) }
///
/// Programs may share the file, and it may be copied or restored from a backup. Each change is still applied once.
public final class OfflineFavorites: Sendable {
    /// The list as this device knows it.
    public struct State: Equatable, Sendable {
        /// Resort ids, sorted: the daemon's list as it was last seen, with the waiting changes on top.
        public let resorts: [String]
        /// The changes that the daemon has not confirmed yet, oldest first.
        public let waiting: [DeviceChange]
        /// The changes that the daemon has just refused. They are no longer waiting, and no later state names them.
        public let refused: [RefusedChange]

        fileprivate init(_ kept: KeptFavorites, refused: [RefusedChange] = []) {
            resorts = kept.resorts
            waiting = kept.waiting
            self.refused = refused
        }
    }

    /// One caller of `updates`.
    private struct Listener {
        let states: AsyncThrowingStream<State, any Error>.Continuation
        let requestSync: AsyncStream<Void>.Continuation
        var lastState: State?
    }

    /// The lock on these also keeps the states in the order in which the file had them.
    private struct Shared {
        var run = DeviceRun(device: randomKey())
        var listeners: [Int: Listener] = [:]
    }

    private static let retryPause = Duration.seconds(1)

    private let client: CupcakeClient
    private let user: String?
    private let file: FavoritesFile
    private let shared = Locked(Shared())

    /// Opens a list, by default the caller's own, and needs no daemon for that. Give each list a `file` of its own. It is
    /// made at the first change or sync.
    public init(client: CupcakeClient, file: String, user: String? = nil) throws(ClientError) {
        guard user.map(Text.isName) != false else {
            throw .refused(Refusal(faults: [FieldFault("user", .badFormat, Text.nameRule)]))
        }
        self.client = client
        self.user = user
        self.file = FavoritesFile(path: Path.absolute(file))
    }

    /// What the file holds now.
    public var state: State {
        get throws(ClientError) { State(try file.read()) }
    }

    /// Adds a resort on this device. The change is on disk when this returns.
    @discardableResult
    public func add(_ resortID: String) throws(ClientError) -> State { try set([(resortID, true)]) }

    /// Removes a resort on this device. The change is on disk when this returns.
    @discardableResult
    public func remove(_ resortID: String) throws(ClientError) -> State { try set([(resortID, false)]) }

    /// Makes all of the changes, or none.
    package func set(_ changes: [(resort: String, isFavorite: Bool)]) throws(ClientError) -> State {
        let state = try update { kept, run throws(ClientError) in
            do throws(Refusal) {
                for change in changes { try kept.set(change.resort, isFavorite: change.isFavorite, in: &run) }
            } catch { throw .refused(error) }
        }
        shared.withLock { for listener in $0.listeners.values { listener.requestSync.yield() } }
        return state
    }

    /// Sends the waiting changes and fetches the list. If it throws, whatever was not confirmed still waits.
    @discardableResult
    public func sync() async throws(ClientError) -> State {
        guard try !file.read().waiting.isEmpty else { return try await fetch() }
        var refused: [RefusedChange] = []
        while let request = try file.read().nextRequest(user: user) {
            let reply = try await client.send(Call(request) { $0 })
            try update(refused: reply.refused) { kept, _ in kept.accept(reply, to: request) }
            refused += reply.refused
        }
        return State(try file.read(), refused: refused)
    }

    /// Fetches the list, and sends nothing.
    package func fetch() async throws(ClientError) -> State {
        let reply = try await client.send(Call(GetFavorites(user: user)) { $0 })
        return try update { kept, _ in kept.accept(reply) }
    }

    /// Gives the state at once, and again whenever it changes here or on another device.
    ///
    /// While it is being read, changes are sent as soon as the daemon can be reached. It throws only for what waiting
    /// cannot cure, such as a list that the caller may not use.
    public func updates() -> AsyncThrowingStream<State, any Error> {
        let (stream, states) = AsyncThrowingStream.makeStream(of: State.self, bufferingPolicy: .bufferingNewest(1000))
        let (syncRequests, requestSync) = AsyncStream.makeStream(of: Void.self, bufferingPolicy: .bufferingNewest(1))
        let id = client.connection.nextID()
        shared.withLock { $0.listeners[id] = Listener(states: states, requestSync: requestSync) }
        requestSync.yield()
        let sender = keepTrying(endingOnFailure: states) { [self] () throws(ClientError) in
            try update { _, _ in }
            for await _ in syncRequests {
                do throws(ClientError) { try await sync() } catch {
                    requestSync.yield()
                    throw error
                }
            }
        }
        let watcher = keepTrying(endingOnFailure: states) { [self] () throws(ClientError) in
            for try await _ in client.watchFavorites(user: user) { requestSync.yield() }
        }
        states.onTermination = { [self] _ in
            sender.cancel()
            watcher.cancel()
            // This may run under a lock of the reader's task, which `update` needs while it holds its own.
            Task { shared.withLock { $0.listeners[id] = nil } }
        }
        return stream
    }

    /// Runs the work in a task, and starts it again after each temporary error.
    private func keepTrying(
        endingOnFailure states: AsyncThrowingStream<State, any Error>.Continuation,
        _ work: @escaping @Sendable () async throws(ClientError) -> Void
    ) -> Task<Void, Never> {
        Task {
            repeat {
                do throws(ClientError) { try await work() } catch {
                    guard error.isTemporary else { return states.finish(throwing: error) }
                }
            } while (try? await Task.sleep(for: Self.retryPause)) != nil
        }
    }

    /// Changes the file, and tells the listeners.
    @discardableResult
    private func update(
        refused: [RefusedChange] = [], _ change: (inout KeptFavorites, inout DeviceRun) throws(ClientError) -> Void
    ) throws(ClientError) -> State {
        try shared.withLock { shared throws(ClientError) in
            let kept = try file.update { kept throws(ClientError) in try change(&kept, &shared.run) }
            let state = State(kept, refused: refused)
            for (id, listener) in shared.listeners where listener.lastState != state {
                shared.listeners[id]?.lastState = State(kept)
                listener.states.yield(state)
            }
            return state
        }
    }
}
