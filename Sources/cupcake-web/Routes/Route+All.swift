import CupcakeProtocol
import HTTP
import JSON

extension Route {
    /// Returns every route of the API. `openapi.yaml` describes each one.
    static func all(staff: StaffAuthenticator, orderLimits: OrderLimits, cards: [Route]) -> [Route] {
        let ofShop = placing(within: orderLimits) + orders + cards + settings() + people(staff)
        let routes = ofShop + queue + resorts() + sandwiches + streams + gateway
        let names = routes.map { "\($0.method) \($0.pattern)" }
        return routes + [Route("GET", "/api", .anyone) { _ in .success { $0.member("routes", names) } }]
    }

    private static func placing(within limits: OrderLimits) -> [Route] {
        [
            Route("GET", "/api/menu", .anyone, GetMenu.self),
            Route("PUT", "/api/menu/{flavor}", .staff, MarkSoldOut.self, path: "flavor", body: .members),
            Route("GET", "/api/slots", .anyoneOrStaff, ListSlots.self, query: ["handover", "since", "until"]),
            Route("GET", "/api/days", .anyoneOrStaff, ListDays.self, query: ["since", "until"]),
            Route(
                "POST", "/api/quotes", .anyoneOrStaff, QuoteOrder.self, query: ["override", "complete", "walkIn"],
                body: .order),
            Route("POST", "/api/cupcakes", .anyone, query: ["expectedTotalCents"], body: .order, takesKey: true) {
                try await $0.placeAppOrder(within: limits)
            },
            Route(
                "POST", "/api/orders", .anyoneOrStaff, query: ["expectedTotalCents", "override"], body: .order,
                takesKey: true
            ) { try await $0.placeOrder(within: limits) },
            Route(
                "POST", "/api/walk-ins", .staff, query: ["method", "expectedTotalCents", "override"], body: .order,
                takesKey: true
            ) { try await $0.sellOverTheCounter() },
        ]
    }

    private static let orders = [
        Route(
            "GET", "/api/orders", .staff, ListOrders.self,
            query: [
                "status", "since", "until", "dueDate", "dueBefore", "search", "handover", "unpaid", "overpaid",
                "newestFirst", "after", "limit",
            ]),
        Route("GET", "/api/orders/{id}", .anyoneOrStaff, GetOrder.self, path: "order"),
        Route(
            "PATCH", "/api/orders/{id}", .anyoneOrStaff, AmendOrder.self, path: "order",
            query: ["expectedTotalCents", "override", "preview"], body: .members, takesKey: true),
        Route(
            "PUT", "/api/orders/{id}/status", .anyoneOrStaff, UpdateOrder.self, path: "order", query: ["preview"],
            body: .members),
        Route("GET", "/api/orders/{id}/history", .staff, GetHistory.self, path: "order", query: ["details"]),
        Route("DELETE", "/api/orders/{id}/details", .staff, EraseOrder.self, path: "order"),
        Route("GET", "/api/bake-sheet", .staff, query: ["dueDate"]) { try await $0.showBakeSheet() },
        changeOfMoney("payments", PayOrder.self),
        changeOfMoney("refunds", RefundOrder.self),
        changeOfMoney("credits", CreditOrder.self),
        changeOfMoney("voids", VoidPayment.self),
        Route("GET", "/api/orders/{id}/statement", .staff, GetOrder.self, path: "order") {
            try await $0.showStatement()
        },
        Route("GET", "/api/report", .staff, GetReport.self, query: ["since", "until", "by"]) {
            try await $0.showReport()
        },
        Route(
            "GET", "/api/report/entries", .staff, ListEntries.self,
            query: ["since", "until", "by", "kinds", "after", "limit"]),
        Route("GET", "/api/report/entries.csv", .staff, ListEntries.self, query: ["since", "until", "by"]) {
            try await $0.exportEntries()
        },
    ]

    private static func changeOfMoney(_ name: String, _ operation: any Operation.Type) -> Route {
        Route(
            "POST", "/api/orders/{id}/\(name)", .staff, operation, path: "order", query: ["preview"], body: .members,
            takesKey: true)
    }

    private static func settings() -> [Route] {
        let images = ImageCache()
        return [
            Route("GET", "/api/settings", .staff, GetSettings.self),
            Route(
                "PATCH", "/api/settings", .staff, SetSettings.self, query: ["preview"], body: .members, takesKey: true),
            Route("GET", "/api/settings/history", .staff, GetSettingsHistory.self, query: ["before"]),
            Route("POST", "/api/images", .staff, PutImage.self, body: .members),
            Route("GET", "/api/images/{id}", .anyone, GetImage.self, path: "image") {
                try await images.respond(in: $0)
            },
        ]
    }

    private static func people(_ staff: StaffAuthenticator) -> [Route] {
        [
            Route("GET", "/api/session", .anyoneOrStaff) { try await $0.session(with: staff) },
            Route("POST", "/api/session", .anyone, body: .members) { try await $0.signIn(with: staff) },
            Route("DELETE", "/api/session", .anyone) { try await $0.signOut(with: staff) },
            Route("PUT", "/api/session/pin", .staff, ChangePIN.self, body: .members),
            Route("POST", "/api/session/approvals", .staff, Approve.self, body: .members),
            Route("GET", "/api/device", .anyone) { try await staff.device(of: $0.request).response() },
            Route("POST", "/api/device", .anyone, body: .members) { try await $0.enrol(with: staff) },
            Route("GET", "/api/devices", .staff, ListDevices.self),
            Route("POST", "/api/devices", .staff, InviteDevice.self, body: .members),
            Route("DELETE", "/api/devices/{id}", .staff, RemoveDevice.self, path: "device"),
            Route("GET", "/api/staff", .staff, ListStaff.self),
            Route("PUT", "/api/staff/{name}", .staff, PutPerson.self, path: "name", body: .members),
            Route("DELETE", "/api/staff/{name}", .staff, RemovePerson.self, path: "name"),
        ]
    }

    private static let queue = [
        Route(
            "GET", "/api/queue", .staff, ReadEvents.self, query: ["after", "consumer", "start", "limit", "waitSeconds"]
        ) {
            try await $0.readQueue()
        },
        Route("GET", "/api/queue/consumers", .staff, ListConsumers.self),
        Route("GET", "/api/queue/stuck", .staff, ListStuckEvents.self, query: ["consumer", "order"]),
        Route(
            "POST", "/api/queue/consumers/{name}/stuck", .staff, PutEventAside.self, path: "consumer", body: .members),
        Route(
            "POST", "/api/queue/consumers/{name}/retries", .staff, RetryEvents.self, path: "consumer", body: .members),
        Route("PUT", "/api/queue/consumers/{name}", .staff, AcknowledgeEvents.self, path: "consumer", body: .members),
        Route("DELETE", "/api/queue/consumers/{name}", .staff, ForgetConsumer.self, path: "consumer"),
    ]

    private static func resorts() -> [Route] {
        // Anyone can make up secrets, and each one creates a list.
        let favoriteLimit = RateLimit("new favorites", perMinute: 120)
        return [
            Route(
                "GET", "/api/resorts", .anyone, ListResorts.self,
                query: ["search", "country", "size", "price", "facility", "sort"]),
            Route("GET", "/api/resorts/{id}", .anyone, GetResort.self, path: "resort"),
            Route("GET", "/api/favorites", .favoritesOwner, GetFavorites.self),
            Route("PUT", "/api/favorites/{id}", .favoritesOwner, AddFavorite.self, path: "resort") { context in
                try favoriteLimit.takeToken(for: context.request.address)
                return try await context.relay(AddFavorite.self)
            },
            Route("DELETE", "/api/favorites/{id}", .favoritesOwner, RemoveFavorite.self, path: "resort"),
            Route("POST", "/api/favorites/sync", .favoritesOwner, SyncFavorites.self, body: .members) { context in
                let count = min(context.input.body["changes"]?.array?.count ?? 0, SyncFavorites.mostChanges)
                try favoriteLimit.takeTokens(count, for: context.request.address)
                return try await context.relay(SyncFavorites.self)
            },
            Route("GET", "/api/favorites-secret", .anyone) { $0.recoverFavoritesSecret() },
            Route("PUT", "/api/favorites-secret", .favoritesOwner) { try $0.backUpFavoritesSecret() },
        ]
    }

    private static let sandwiches = [
        Route("GET", "/api/sandwiches", .anyone, GetSandwiches.self),
        Route("PUT", "/api/sandwiches/{id}", .staff, PutSandwich.self, path: "id", body: .inside("sandwich")),
        Route("DELETE", "/api/sandwiches/{id}", .staff, RemoveSandwich.self, path: "sandwich"),
        Route("PUT", "/api/sandwiches/{id}/position", .staff, MoveSandwich.self, path: "sandwich", body: .members) {
            try await $0.moveSandwich()
        },
    ]

    private static let streams = [
        Route("GET", "/api/events/orders", .staff) { try await $0.stream($0.daemon.watchOrders()) },
        Route("GET", "/api/events/orders/{id}", .anyoneOrStaff, GetOrder.self, path: "order") {
            try await $0.streamOneOrder()
        },
        Route("GET", "/api/events/favorites", .favoritesOwner) { try await $0.stream($0.daemon.watchFavorites()) },
        Route("GET", "/api/events/sandwiches", .anyone) { try await $0.stream($0.daemon.watchSandwiches()) },
    ]

    private static let gateway = [
        Route("GET", "/api/today", .anyone) { try await $0.showToday() },
        Route("GET", "/healthz", .anyone) { try await $0.checkHealth() },
        Route("GET", "/metrics", .staff) { try await $0.showMetrics() },
    ]
}
