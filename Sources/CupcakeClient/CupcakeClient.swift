@_exported import CupcakeCore
import CupcakeProtocol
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

    /// With no endpoint it takes `CUPCAKE_ENDPOINT`, then the profile's, then the user's own daemon, then the service.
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

    /// Another daemon that answers in one of the usual places, when this one was found by looking there.
    package var rival: String? { connection.target.rival }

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
            // Failing storage seldom mends within a call, so it gets only a few tries.
            let isWorthWaiting = refusal.code == .busy || pause < 100
            guard isWorthWaiting, monotonicMicroseconds() / 1000 + pause + 100 < deadline else {
                if isUncertain, refusal.code == .busy { throw .outcomeUnknown(refusal.message) }
                return reply
            }
            guard (try? await Task.sleep(for: .milliseconds(pause))) != nil else { throw .cancelled }
            pause = min(pause * 2, 500)
        }
    }

    /// Every order that matches, a page at a time, in constant memory. Returns the first page's place in the feed.
    @discardableResult
    func forEachOrder(matching filter: OrderFilter, _ body: (Order) -> Void) async throws(ClientError) -> FeedPosition {
        var page = try await send(.orders(filter, limit: Request.largestPage))
        let position = page.position
        while true {
            page.orders.forEach(body)
            guard let next = page.next else { return position }
            page = try await send(.orders(filter, after: next, limit: Request.largestPage))
        }
    }

    /// What is still to be baked for a day, by default the daemon's today. Today's sheet counts late orders too.
    public func bakeSheet(due day: Day? = nil) async throws(ClientError) -> BakeSheet {
        let today = try await send(.hello).today
        var sheet = BakeSheet(dueDate: day ?? today)
        let filter = OrderFilter(statuses: [.accepted, .preparing], dueDate: day == today ? nil : day)
        try await forEachOrder(matching: filter) { sheet.add($0) }
        return sheet
    }
}
