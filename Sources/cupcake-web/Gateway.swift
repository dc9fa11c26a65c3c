import CupcakeClient
import CupcakeProtocol
import HTTP

/// Finds the route or page that a request is for, and checks that its sender may use it.
struct Gateway: Sendable {
    /// The customer name that all visitors share in the daemon, on every route but those of favorites.
    private static let sharedCustomerName = "web"
    private static let commonHeaders = [
        "Content-Security-Policy":
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
            + "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
        "X-Content-Type-Options": "nosniff",
        // With no-referrer, some browsers send `Origin: null` even from these pages, and those requests are refused.
        "Referrer-Policy": "same-origin",
        "Cache-Control": "no-store",
    ]

    let daemon: DaemonConnection
    /// Nil unless it takes cards.
    let cards: CardTaker?
    private let staff: StaffAuthenticator
    private let routes: [Route]
    private let pages = Pages()
    private let streamLimit = StreamLimit()
    /// A list of slots or of days can be over a megabyte, and anybody may ask for one.
    private let listTurns = Turns()

    /// Throws if the token file, Stripe's key or the endpoint cannot be used.
    init(_ options: Options) throws {
        daemon = try DaemonConnection(endpoint: options.endpoint)
        staff = try StaffAuthenticator(tokenFile: options.tokenFile, daemon: daemon)
        let orderLimits = OrderLimits(perMinute: options.ordersPerMinute, unpaid: options.unpaidOrders)
        cards = try options.cards.map { [daemon] options in
            let (stripe, publicURL) = try options.read()
            return CardTaker(stripe: stripe, daemon: daemon, publicURL: publicURL)
        }
        routes = Route.all(
            staff: staff, orderLimits: orderLimits, cards: Route.cards(cards, perMinute: options.ordersPerMinute))
    }

    /// Only what may be staff's upload can have a large body.
    func bodyLimit(for head: HTTPRequest) -> Int {
        guard head.method != "GET", staff.hasCredential(head) else { return HTTPRequest.maxBodyBytes }
        return routes.first { $0.method == head.method && $0.matches(head.path) }?.bodyLimit ?? HTTPRequest.maxBodyBytes
    }

    func respond(to request: HTTPRequest) async -> HTTPResponse {
        var response: HTTPResponse
        do { response = try await dispatch(request) } catch {
            // Routes throw only `ErrorResponse`, but Swift cannot infer a closure's error type.
            let failure = error as? ErrorResponse ?? ErrorResponse(.unavailable, "the gateway failed; try again")
            response = failure.response
        }
        response.headers.merge(Self.commonHeaders) { own, _ in own }
        return response
    }

    private func dispatch(_ request: HTTPRequest) async throws -> HTTPResponse {
        guard let body = request.body else {
            throw ErrorResponse(.tooLarge, "the body is over \(request.bodyLimit) bytes; send less")
        }
        // libmicrohttpd leaves the body out of the response to HEAD.
        let method = request.method == "HEAD" ? "GET" : request.method
        guard let route = routes.first(where: { $0.method == method && $0.matches(request.path) }) else {
            let routesForPath = routes.filter { $0.matches(request.path) }
            guard routesForPath.isEmpty else { throw Self.wrongMethod(for: routesForPath) }
            if method == "GET", request.path.first != "api" {
                return await pages.respond(to: request) { await daemon.shop(onBehalfOf: Self.sharedCustomerName) }
            }
            throw ErrorResponse(.notFound, "there is no such route; GET /api lists them")
        }
        // A browser lets another site's form post here without a CORS preflight, so such requests must be refused.
        guard method == "GET" || !Self.isFromAnotherSite(request) else {
            throw ErrorResponse(.forbidden, "pages of other sites may not change anything here", status: 403)
        }
        let access = try await self.access(of: request, for: route.access)
        let input = try RouteInput(request, body: body, for: route)
        let context = RouteContext(request: request, input: input, daemon: access, streamLimit: streamLimit)
        guard route.operation == ListSlots.self || route.operation == ListDays.self else {
            return try await route.handle(context)
        }
        return try await listTurns.take(for: request.address) { try await route.handle(context) }
    }

    private static func isFromAnotherSite(_ request: HTTPRequest) -> Bool {
        if let site = request.headers["sec-fetch-site"] { return ["cross-site", "same-site"].contains(site) }
        // Browsers send Sec-Fetch-Site only over TLS and to loopback, so elsewhere Origin decides. Apps send neither.
        guard !request.isSecure, let origin = request.headers["origin"] else { return false }
        return !origin.hasSuffix("://\(request.headers["host"] ?? "")")
    }

    /// Returns the rights that the daemon is to be called with. Throws if access is denied.
    private func access(of request: HTTPRequest, for access: Route.Access) async throws(ErrorResponse) -> DaemonAccess {
        let visitor = DaemonAccess(daemon, customer: Self.sharedCustomerName)
        switch access {
        case .anyone:
            return visitor
        case .anyoneOrStaff:
            return try await staff.access(for: request) ?? visitor
        case .favoritesOwner:
            return DaemonAccess(daemon, customer: try FavoritesSecret(headerOf: request).customerName)
        case .staff:
            guard let access = try await staff.access(for: request) else { throw staff.notStaff }
            return access
        }
    }

    private static func wrongMethod(for routes: [Route]) -> ErrorResponse {
        let methods = routes.flatMap { $0.method == "GET" ? ["GET", "HEAD"] : [$0.method] }.joined(separator: ", ")
        return ErrorResponse(.unknownOperation, "this route takes \(methods)", status: 405, headers: ["Allow": methods])
    }
}
