import CupcakeProtocol
@_exported import CupcakeValues
import JSON
import Posix
import ZeroMQ

/// A connection to `cupcaked`. Any number of tasks may use it at once, and it reconnects by itself.
///
///     let client = try CupcakeClient()
///     let menu = try await client.send(.menu)
public final class CupcakeClient: Sendable {
    /// The endpoint in use.
    public var endpoint: String { connection.target.endpoint.description }

    let connection: Connection
    private let timeoutMilliseconds: Int

    /// Makes a client, which connects at its first call.
    ///
    /// Without an `endpoint` it uses the first of these: the endpoint in the given `profile`, `CUPCAKE_ENDPOINT`, the
    /// endpoint in the default profile, the user's own daemon, and the service.
    ///
    /// An endpoint may be several, separated by commas. They are then the nodes of a cluster, and the client finds the
    /// one that leads.
    ///
    /// - Parameters:
    ///   - profile: The file with the keys for a tcp endpoint. By default `CUPCAKE_PROFILE`, or else
    ///     `~/.config/cupcake/profile.json` if there is one.
    ///   - timeout: How long a call may take, with its retries.
    public init(endpoint: String? = nil, profile: String? = nil, timeout: Duration = .seconds(10)) throws(ClientError) {
        connection = try Connection(to: Target(endpoint: endpoint, profile: profile))
        timeoutMilliseconds = Int(min(max(timeout, .milliseconds(1)), .seconds(86400)) / .milliseconds(1))
    }

    deinit { connection.close() }

    /// The service's endpoint, if no endpoint was given and both the service and the user's own daemon answered.
    package var otherEndpoint: String? { connection.target.otherEndpoint }

    /// A name for the files that are kept for this daemon and this client's key.
    package var identity: String { Token(hashOfName: connection.target.identity).description }

    /// Makes the call and returns its result, or throws the daemon's refusal.
    @discardableResult
    public func send<Value>(_ call: Call<Value>) async throws(ClientError) -> Value {
        try await reply(to: call).value
    }

    /// Makes the call and returns the daemon's whole reply, which may be a refusal.
    ///
    /// A call that a restart or `busy` interrupts is sent again, with the same key, until the timeout.
    public func reply<Value>(to call: Call<Value>) async throws(ClientError) -> Reply<Value> {
        let deadline = monotonicMicroseconds() / 1000 + timeoutMilliseconds + call.extraMilliseconds
        var pause = 10
        var isUncertain = false
        while true {
            let id = connection.nextID()
            let request: [UInt8]
            do { request = try call.encoded(id: id) } catch { return Reply(refusal: error) }
            let arrival: Connection.Arrival
            do { arrival = try await connection.exchange(request, id: id, deadline: deadline) } catch {
                throw isUncertain && error != .cancelled ? .outcomeUnknown(error.description) : error
            }
            let reply = try Reply(arrival.json, decode: call.decode)
            guard let refusal = reply.refusal, refusal.isRetryable else { return reply }
            isUncertain = isUncertain || arrival.wasResent || refusal.code == .unavailable
            // Failing storage seldom recovers within a call, so `unavailable` is retried only a few times.
            let isWorthWaiting = refusal.code == .busy || pause < 100
            guard isWorthWaiting, monotonicMicroseconds() / 1000 + pause + 100 < deadline else {
                if isUncertain, refusal.code == .busy { throw .outcomeUnknown(refusal.message) }
                return reply
            }
            guard (try? await Task.sleep(for: .milliseconds(pause))) != nil else { throw .cancelled }
            pause = min(pause * 2, 250)
        }
    }

    /// Calls `body` for each matching order, holding one page at a time. Returns the first page's position in the feed.
    @discardableResult
    package func forEachOrder(matching filter: OrderFilter, _ body: (Order) -> Void) async throws(ClientError)
        -> FeedPosition
    {
        var page = try await send(.orders(filter, limit: Request.largestPage))
        let position = page.position
        while true {
            page.orders.forEach(body)
            guard let next = page.next else { return position }
            page = try await send(.orders(filter, after: next, limit: Request.largestPage))
        }
    }

    /// Counts what is still to be baked for a day, by default the daemon's today. Today's sheet includes late orders.
    public func bakeSheet(due day: Day? = nil) async throws(ClientError) -> BakeSheet {
        let today = try await send(.hello).today
        var sheet = BakeSheet(dueDate: day ?? today)
        var filter = OrderFilter(statuses: [.accepted, .preparing])
        if sheet.dueDate == today { filter.dueBefore = today + 1 } else { filter.dueDate = day }
        try await forEachOrder(matching: filter) { sheet.add($0) }
        return sheet
    }
}
