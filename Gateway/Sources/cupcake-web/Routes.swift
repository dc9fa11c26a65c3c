import CupcakeClient
import HTTP

struct Route: Sendable {
    enum Access: Sendable {
        case anyone
        /// Staff have their own rights here, and everyone else a customer's.
        case anyoneOrStaff
        /// Whoever sends the secret of a favorites list.
        case listHolder
        case staff
    }

    typealias Handler = @Sendable (Visit) async throws -> Response

    let method: String
    let access: Access
    let handle: Handler
    private let pattern: String

    private init(_ method: String, _ pattern: String, _ access: Access, _ handler: @escaping Handler) {
        (self.method, self.pattern, self.access, self.handle) = (method, pattern, access, handler)
    }

    /// What the path has in the place of the pattern's `{name}`, if any. Nil if it is another route's.
    func subject(in path: [String]) -> String? {
        let segments = pattern.split(separator: "/")
        guard segments.count == path.count, zip(segments, path).allSatisfy({ $0 == $1 || $0.first == "{" }) else {
            return nil
        }
        return segments.firstIndex { $0.first == "{" }.map { path[$0] } ?? ""
    }

    /// Everything that the gateway offers besides its pages. `openapi.yaml` describes each.
    static func all(staff: Staff, ordersPerMinute: Int) -> [Route] {
        let orders = RateLimit("orders", perMinute: ordersPerMinute)
        let hearts = RateLimit("new favorites", perMinute: 120)
        let routes = [
            Route("GET", "/api/menu", .anyone) { try await $0.relay(.menu) },
            Route("PUT", "/api/menu/{flavor}", .staff) { try await $0.markSoldOut() },
            Route("POST", "/api/quotes", .anyone) { try await $0.relay(.quote(NewOrder(json: $0.body))) },
            Route("POST", "/api/cupcakes", .anyone) { try await $0.placeOrder(within: orders) },
            Route("GET", "/api/orders", .staff) { try await $0.listOrders() },
            Route("GET", "/api/orders/{id}", .anyoneOrStaff) { try await $0.relay(.order($0.order)) },
            Route("PUT", "/api/orders/{id}/status", .anyoneOrStaff) { try await $0.updateOrder() },
            Route("GET", "/api/bake-sheet", .staff) { try await $0.showBakeSheet() },

            Route("GET", "/api/resorts", .anyone) { try await $0.listResorts() },
            Route("GET", "/api/resorts/{id}", .anyone) { try await $0.relay(.resort(id: $0.subject)) },
            Route("GET", "/api/favorites", .listHolder) { try await $0.relay(.favorites()) },
            Route("PUT", "/api/favorites/{id}", .listHolder) { try await $0.addFavorite(within: hearts) },
            Route("DELETE", "/api/favorites/{id}", .listHolder) { try await $0.relay(.removeFavorite($0.subject)) },

            Route("GET", "/api/sandwiches", .anyone) { try await $0.relay(.sandwiches) },
            Route("PUT", "/api/sandwiches/{id}", .staff) { try await $0.putSandwich() },
            Route("DELETE", "/api/sandwiches/{id}", .staff) { try await $0.relay(.removeSandwich($0.subject)) },
            Route("PUT", "/api/sandwiches/{id}/position", .staff) { try await $0.moveSandwich() },

            Route("GET", "/api/events/orders", .staff) { try await $0.followOrders() },
            Route("GET", "/api/events/orders/{id}", .anyoneOrStaff) { try await $0.followOrder() },
            Route("GET", "/api/events/favorites", .listHolder) { try await $0.followFavorites() },
            Route("GET", "/api/events/sandwiches", .anyone) { try await $0.followSandwiches() },

            Route("GET", "/api/session", .anyoneOrStaff) { Staff.state(isStaff: $0.customer == nil) },
            Route("POST", "/api/session", .anyone) { try staff.signIn($0.request, body: $0.body) },
            Route("DELETE", "/api/session", .anyone) { staff.signOut($0.request) },

            Route("GET", "/healthz", .anyone) {
                _ = try await $0.ask(.hello)
                return Response(json: #"{"ok":true}"#)
            },
            Route("GET", "/metrics", .staff) {
                Response(type: "text/plain; version=0.0.4; charset=utf-8", try await $0.ask(.status).value.prometheus)
            },
        ]
        let index = #"{"ok":true,"routes":\#(json(routes.map { "\($0.method) \($0.pattern)" }))}"#
        return routes + [Route("GET", "/api", .anyone) { _ in Response(json: index) }]
    }
}
