import CupcakeProtocol
import CupcakeValues
import JSON

extension CupcakeClient {
    /// For a watch whose own topic would be silent. A heartbeat lets it go on to the snapshot, which says what is wrong.
    private static let topicsBeforeRefusal = [Topic.sandwiches.name]

    /// Watches one user's favorites, by default the caller's own. `onBehalfOf` limits it to what that customer may see.
    public func watchFavorites(user: String? = nil, onBehalfOf customer: String? = nil) -> Watch<
        Favorites, FavoriteChange
    > {
        Watch(client: self) { greeting in
            let name = user ?? customer ?? greeting.user
            guard Text.isName(name), greeting.isStaff || name == greeting.user else { return Self.topicsBeforeRefusal }
            return [greeting.privateTopic?.name ?? Topic.favorites(user: name).name]
        } snapshot: { () throws(ClientError) in
            try await self.snapshot(.favorites(user: user), onBehalfOf: customer)
        } writeSnapshot: { list, writer in
            writer.member("resorts", list.resorts)
        } change: {
            if case .favorite(let change) = $0 { change } else { nil }
        }
    }

    /// Watches every user's changes, which takes staff rights. Its snapshots are empty, and mean that changes may have
    /// been missed.
    public func watchAllFavorites() -> Watch<Void, FavoriteChange> {
        Watch(client: self) { greeting throws(ClientError) in
            guard greeting.isStaff else {
                throw .refused(Refusal(.forbidden, "only staff may watch every list; watch your own instead"))
            }
            // The bare prefix has no heartbeat, so another topic's shows that the connection is alive.
            return [Topic.favoritesPrefix, Topic.sandwiches.name]
        } snapshot: {
            ((), nil)
        } writeSnapshot: { _, _ in
        } change: {
            if case .favorite(let change) = $0 { change } else { nil }
        }
    }

    /// Watches the sandwich board.
    public func watchSandwiches(onBehalfOf customer: String? = nil) -> Watch<[Sandwich], SandwichChange> {
        Watch(client: self) { _ in
            [Topic.sandwiches.name]
        } snapshot: { () throws(ClientError) in
            try await self.snapshot(.sandwiches, onBehalfOf: customer)
        } writeSnapshot: { board, writer in
            writer.array("sandwiches", board) { $0.object($1.writeMembers) }
        } change: {
            if case .sandwich(let change) = $0 { change } else { nil }
        }
    }

    /// Watches the open orders, which takes staff rights.
    ///
    /// A change replaces the order with the same number. Remove an order when a change shows that it is no longer open.
    public func watchOrders() -> Watch<[OrderSummary], OrderSummary> {
        Watch(client: self) { greeting in
            greeting.isStaff ? [Topic.orders.name] : Self.topicsBeforeRefusal
        } snapshot: { () throws(ClientError) in
            var orders: [OrderSummary] = []
            let open = OrderFilter(statuses: OrderStatus.allCases.filter(\.isOpen))
            let position = try await self.forEachOrder(matching: open) { orders.append($0.summary) }
            return (orders, position)
        } writeSnapshot: { orders, writer in
            writer.array("orders", orders) { $0.object($1.writeMembers) }
        } change: {
            if case .order(let order, _) = $0 { order } else { nil }
        }
    }

    private func snapshot<Value>(_ call: Call<Value>, onBehalfOf customer: String?) async throws(ClientError) -> (
        Value, FeedPosition?
    ) {
        let placed = call.map { value, json in FeedPosition(json: json).map { (value, $0) } }
        return try await send(customer.map(placed.onBehalfOf) ?? placed)
    }
}
