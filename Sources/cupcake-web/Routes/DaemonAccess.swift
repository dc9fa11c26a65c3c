import CupcakeClient

/// Calls the daemon with the rights of one request's sender. Routes have no other way to reach the daemon.
struct DaemonAccess: Sendable {
    private let connection: DaemonConnection
    /// The name that every call carries as `onBehalfOf`, or nil for staff.
    private let customer: String?

    init(_ connection: DaemonConnection, customer: String?) {
        self.connection = connection
        self.customer = customer
    }

    var isStaff: Bool { customer == nil }

    /// Returns the daemon's reply and the value in it, or throws the daemon's refusal.
    func send<Value>(_ call: Call<Value>) async throws(Failure) -> (value: Value, reply: Reply<Value>) {
        try await connection.perform { client in
            let reply = try await client.reply(to: customer.map(call.onBehalfOf) ?? call)
            if let refusal = reply.refusal { throw Failure(refusal, reply: reply.json) }
            return (try reply.value, reply)
        }
    }

    func bakeSheet(due day: Day?) async throws(Failure) -> BakeSheet {
        try requireStaff()
        return try await connection.perform { try await $0.bakeSheet(due: day) }
    }

    func watchOrders() throws(Failure) -> Watch<[OrderSummary], OrderSummary> {
        try requireStaff()
        return connection.client.watchOrders()
    }

    /// Yields whenever this order, which the sender has been allowed to read, may have changed.
    func signals(for order: Order) -> AsyncStream<Void> { connection.orderFeed.signals(forOrder: order.number) }

    func watchSandwiches() -> Watch<[Sandwich], SandwichChange> {
        connection.client.watchSandwiches(onBehalfOf: customer)
    }

    func watchFavorites() -> Watch<Favorites, FavoriteChange> {
        connection.client.watchFavorites(onBehalfOf: customer)
    }

    /// Guards the client library's calls that have no `onBehalfOf`, and so always run with staff's rights.
    private func requireStaff() throws(Failure) {
        guard isStaff else { throw .unauthorized("this needs the staff token") }
    }
}
