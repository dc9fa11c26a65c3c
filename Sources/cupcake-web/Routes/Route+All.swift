import CupcakeClient
import HTTP

extension Route {
    /// Returns every route of the API. `openapi.yaml` describes each one.
    static func all(staff: StaffAuthenticator, ordersPerMinute: Int) -> [Route] {
        let orderLimit = RateLimit("orders", perMinute: ordersPerMinute)
        let favoriteLimit = RateLimit("new favorites", perMinute: 120)
        let orderFilters = [
            "status", "since", "until", "dueDate", "dueBefore", "search", "handover", "unpaid", "after", "limit",
        ]
        let placingOptions = ["expectedTotalCents", "override"]
        let queueOptions = ["after", "consumer", "start", "limit", "waitSeconds"]
        let resortFilters = ["search", "country", "size", "price", "facility", "sort"]
        let routes: [Route] = [
            Route("GET", "/api/menu", .anyone) { try await $0.relay(.menu, adding: \.displayMembers) },
            Route("PUT", "/api/menu/{flavor}", .staff) { try await $0.markSoldOut() },
            Route("GET", "/api/slots", .anyone, query: ["handover", "since", "until"]) { try await $0.listSlots() },
            Route("POST", "/api/quotes", .anyoneOrStaff, query: ["override"]) { try await $0.quoteOrder() },
            Route("POST", "/api/cupcakes", .anyone, query: ["expectedTotalCents"]) {
                try await $0.placeAppOrder(limit: orderLimit)
            },
            Route("POST", "/api/orders", .anyoneOrStaff, query: placingOptions) {
                try await $0.placeOrder(limit: orderLimit)
            },
            Route("GET", "/api/orders", .staff, query: orderFilters) { try await $0.listOrders() },
            Route("GET", "/api/orders/{id}", .anyoneOrStaff) { try await $0.showOrder() },
            Route("PATCH", "/api/orders/{id}", .anyoneOrStaff, query: placingOptions + ["preview"]) {
                try await $0.amendOrder()
            },
            Route("PUT", "/api/orders/{id}/status", .anyoneOrStaff) { try await $0.updateOrder() },
            Route("POST", "/api/orders/{id}/payments", .staff) { try await $0.recordPayment(Call.pay) },
            Route("POST", "/api/orders/{id}/refunds", .staff) { try await $0.recordPayment(Call.refund) },
            Route("GET", "/api/orders/{id}/history", .staff) { try await $0.relay(.history(of: $0.pathParameter)) },
            Route("GET", "/api/report", .staff, query: ["since", "until", "by"]) { try await $0.showReport() },
            Route("GET", "/api/bake-sheet", .staff, query: ["dueDate"]) { try await $0.showBakeSheet() },

            Route("GET", "/api/queue", .staff, query: queueOptions) { try await $0.readQueue() },
            Route("GET", "/api/queue/consumers", .staff) { try await $0.relay(.consumers) },
            Route("PUT", "/api/queue/consumers/{name}", .staff) { try await $0.acknowledgeEvents() },
            Route("DELETE", "/api/queue/consumers/{name}", .staff) {
                try await $0.relay(.forget(consumer: $0.pathParameter))
            },

            Route("GET", "/api/resorts", .anyone, query: resortFilters) { try await $0.listResorts() },
            Route("GET", "/api/resorts/{id}", .anyone) { try await $0.relay(.resort(id: $0.pathParameter)) },
            Route("GET", "/api/favorites", .favoritesOwner) { try await $0.relay(.favorites()) },
            Route("PUT", "/api/favorites/{id}", .favoritesOwner) { try await $0.addFavorite(limit: favoriteLimit) },
            Route("DELETE", "/api/favorites/{id}", .favoritesOwner) {
                try await $0.relay(.removeFavorite($0.pathParameter))
            },
            Route("GET", "/api/favorites-secret", .anyone) { $0.recoverFavoritesSecret() },
            Route("PUT", "/api/favorites-secret", .favoritesOwner) { try $0.backUpFavoritesSecret() },

            Route("GET", "/api/sandwiches", .anyone) { try await $0.relay(.sandwiches) },
            Route("PUT", "/api/sandwiches/{id}", .staff) { try await $0.putSandwich() },
            Route("DELETE", "/api/sandwiches/{id}", .staff) { try await $0.relay(.removeSandwich($0.pathParameter)) },
            Route("PUT", "/api/sandwiches/{id}/position", .staff) { try await $0.moveSandwich() },

            Route("GET", "/api/events/orders", .staff) { try await $0.stream($0.daemon.watchOrders()) },
            Route("GET", "/api/events/orders/{id}", .anyoneOrStaff) { try await $0.streamOneOrder() },
            Route("GET", "/api/events/favorites", .favoritesOwner) { try await $0.stream($0.daemon.watchFavorites()) },
            Route("GET", "/api/events/sandwiches", .anyone) { try await $0.stream($0.daemon.watchSandwiches()) },

            Route("GET", "/api/session", .anyoneOrStaff) { $0.session(with: staff) },
            Route("POST", "/api/session", .anyone) { try $0.signIn(with: staff) },
            Route("DELETE", "/api/session", .anyone) { $0.signOut(with: staff) },

            Route("GET", "/healthz", .anyone) { try await $0.checkHealth() },
            Route("GET", "/metrics", .staff) { try await $0.showMetrics() },
        ]
        let index = JSONMember("routes", routes.map { "\($0.method) \($0.pattern)" })
        return routes + [Route("GET", "/api", .anyone) { $0.success([index]) }]
    }
}
