import CupcakeClient
import HTTP

/// One request to a route, and the only way from there to the daemon. It adds `onBehalfOf` to all but staff's calls.
struct Visit: Sendable {
    let request: Request
    let body: [UInt8]
    /// What stood in the place of the route's `{name}`.
    let subject: String
    /// Nil for staff.
    let customer: String?
    private let daemon: Daemon
    private let streams: StreamLimit

    init(_ request: Request, body: [UInt8], subject: String, customer: String?, daemon: Daemon, streams: StreamLimit) {
        (self.request, self.body, self.subject) = (request, body, subject)
        (self.customer, self.daemon, self.streams) = (customer, daemon, streams)
    }

    /// The daemon's reply, unless it is a refusal.
    func ask<Value>(_ call: Call<Value>) async throws(Failure) -> (value: Value, reply: Reply<Value>) {
        try await daemon.attempt { client in
            let reply = try await client.reply(to: customer.map(call.onBehalfOf) ?? call)
            if let refusal = reply.refusal { throw Failure(refusal, reply: reply.json) }
            return (try reply.value, reply)
        }
    }

    func relay<Value>(_ call: Call<Value>) async throws(Failure) -> Response {
        Response(json: try await ask(call).reply.json)
    }

    func bakeSheet(due day: Day?) async throws(Failure) -> BakeSheet {
        try requireStaff()
        return try await daemon.attempt { try await $0.bakeSheet(due: day) }
    }

    func followOrders() async throws(Failure) -> Response {
        try requireStaff()
        return try await follow(daemon.client.watchOrders())
    }

    func followSandwiches() async throws(Failure) -> Response {
        try await follow(daemon.client.watchSandwiches(onBehalfOf: customer))
    }

    func followFavorites() async throws(Failure) -> Response {
        try await follow(daemon.client.watchFavorites(onBehalfOf: customer))
    }

    /// An event stream that lasts until `produce` ends, however it does.
    func stream(_ produce: @escaping @Sendable (EventStream) async throws -> Void) throws(Failure) -> Response {
        try streams.enter(request.address, isStaff: customer == nil)
        return Response(
            EventStream { stream in
                try? await produce(stream)
                streams.leave(request.address)
            })
    }

    private func follow<Snapshot, Change>(_ watch: Watch<Snapshot, Change>) async throws(Failure) -> Response {
        // Once the stream has begun, it is too late for a 503.
        _ = try await ask(.hello)
        return try stream { stream in
            for try await update in watch { stream.send(update.json) }
        }
    }

    /// For what the client library cannot ask on behalf of a customer.
    private func requireStaff() throws(Failure) {
        guard customer == nil else { throw .unauthorized("this needs the staff token") }
    }
}
