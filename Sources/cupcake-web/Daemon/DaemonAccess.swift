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

    /// Returns the call's result, or throws the daemon's refusal.
    func send<Value>(_ call: Call<Value>) async throws(ErrorResponse) -> Value {
        try await connection.perform { try await $0.send(customer.map(call.onBehalfOf) ?? call) }
    }

    func bakeSheet(due day: Day?) async throws(ErrorResponse) -> BakeSheet {
        try requireStaff()
        return try await connection.perform { try await $0.bakeSheet(due: day) }
    }

    func watchOrders() throws(ErrorResponse) -> Watch<[OrderSummary], OrderSummary> {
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
    private func requireStaff() throws(ErrorResponse) {
        guard isStaff else { throw .unauthorized("this needs the staff token") }
    }
}
