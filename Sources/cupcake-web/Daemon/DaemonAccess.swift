import CupcakeClient
import CupcakeProtocol

/// Calls the daemon with the rights of one request's sender. Routes have no other way to reach the daemon.
struct DaemonAccess: Sendable {
    private let connection: DaemonConnection
    private let identity: Identity

    init(_ connection: DaemonConnection, as identity: Identity) {
        self.connection = connection
        self.identity = identity
    }

    init(_ connection: DaemonConnection, customer: String) {
        var identity = Identity()
        identity.onBehalfOf = customer
        self.init(connection, as: identity)
    }

    var isStaff: Bool { customer == nil }

    /// Whether the sender's rights can be taken away while a response lasts.
    var hasSession: Bool { identity.session != nil }

    private var customer: String? { identity.onBehalfOf }

    /// Returns the call's result, or throws the daemon's refusal.
    func send<Value>(_ call: Call<Value>) async throws(ErrorResponse) -> Value {
        do { return try await connection.perform { try await $0.send(call.sent(as: identity)) } } catch {
            // Somebody who is signed in is not helped by signing in again.
            throw hasSession && error.refusal.code == .forbidden ? ErrorResponse(error.refusal, status: 403) : error
        }
    }

    /// Whom the daemon takes the sender for. Nil if that is not staff, as when the session has ended.
    func session() async throws(ErrorResponse) -> GetSession.Reply? {
        var plain = identity
        plain.approval = nil
        do { return try await DaemonAccess(connection, as: plain).send(.asking(GetSession())).reply } catch {
            guard error.refusal.code == .forbidden else { throw error }
            return nil
        }
    }

    /// True only if the daemon says so. While it cannot be reached, it has nothing to tell a stream either.
    func hasSessionEnded() async -> Bool {
        guard hasSession else { return false }
        do { return try await session() == nil } catch { return false }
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

    /// Guards the client library's calls that always run with the connection's own rights. Every role may read orders.
    private func requireStaff() throws(ErrorResponse) {
        guard isStaff else { throw .unauthorized("this needs the staff token") }
    }
}
