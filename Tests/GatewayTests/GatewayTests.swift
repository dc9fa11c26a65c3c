import HTTP
import Posix
import Testing

@testable import cupcake_web

/// What the gateway answers by itself. None of these requests gets as far as the daemon, so there is none.
struct GatewayTests {
    private let gateway: Gateway

    init() throws { gateway = try Gateway(Options(endpoint: "ipc:///nonexistent/requests.sock")) }

    @Test func everyRouteThatNeedsACredentialRefusesARequestWithoutOne() async throws {
        let guarded = try allRoutes().filter { $0.access == .staff || $0.access == .favoritesOwner }
        #expect(guarded.count > 20)
        for route in guarded {
            let response = await gateway.respond(to: try request("\(route.method) \(route.pattern)", body: "{}"))
            #expect(response.status == 401 && response.headers["WWW-Authenticate"] == "Bearer", "\(route.pattern)")
        }
    }

    @Test func noRouteTakesAChangeFromAnotherSitesPage() async throws {
        for route in try allRoutes() where route.method != "GET" {
            let sent = try request("\(route.method) \(route.pattern)", headers: ["Sec-Fetch-Site": "same-site"])
            #expect(await gateway.respond(to: sent).status == 403, "\(route.pattern)")
        }
    }

    @Test(arguments: [
        ("GET /api", "", 200), ("HEAD /api/session", "", 200), ("GET /shared/style.css", "", 200),
        ("GET /api/nothing", "", 404), ("PATCH /api/menu", "", 405), ("POST /api/orders", "[]", 400),
        ("POST /api/orders", "", 400), ("GET /api?all=true", "", 422), ("POST /api/session", "{}", 422),
        ("POST /api/session", #"{"token":"a guess","remember":true}"#, 422),
        ("POST /api/session", #"{"token":"a guess"}"#, 401),
    ])
    func eachAnswerHasItsStatusAndThePolicy(line: String, body: String, status: Int) async throws {
        let response = await gateway.respond(to: try request(line, body: body))
        #expect(response.status == status)
        #expect(response.headers["Content-Security-Policy"]?.hasPrefix("default-src 'none'") == true)
    }
}
