import CupcakeClient
import HTTP

/// Finds a request's route or page, and decides who is asking.
struct Gateway: Sendable {
    /// The customer that visitors are to the daemon, outside their favorites.
    private static let anyVisitor = "web"
    private static let secretLengths = 16...256
    private static let commonHeaders = [
        "Content-Security-Policy":
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
            + "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
        "X-Content-Type-Options": "nosniff",
        // With no-referrer, some browsers hide even these pages' own Origin.
        "Referrer-Policy": "same-origin",
        "Cache-Control": "no-store",
    ]

    private let daemon: Daemon
    private let staff: Staff
    private let routes: [Route]
    private let pages = Pages()
    private let streams = StreamLimit()

    init(daemon: Daemon, staff: Staff, ordersPerMinute: Int) {
        self.daemon = daemon
        self.staff = staff
        routes = Route.all(staff: staff, ordersPerMinute: ordersPerMinute)
    }

    func respond(to request: Request) async -> Response {
        var response: Response
        do { response = try await route(request) } catch {
            // Closures cannot infer a typed throw, so the compiler does not know that routes throw nothing else.
            response = (error as? Failure ?? Failure(.unavailable, "the gateway failed; try again")).response
        }
        response.headers.merge(Self.commonHeaders) { own, _ in own }
        return response
    }

    private func route(_ request: Request) async throws -> Response {
        guard let body = request.body else {
            throw Failure(.tooLarge, "the body is over \(Request.largestBody) bytes; send less")
        }
        let method = request.method == "HEAD" ? "GET" : request.method
        let candidates = routes.compactMap { route in route.subject(in: request.path).map { (route, $0) } }
        guard let (route, subject) = candidates.first(where: { $0.0.method == method }) else {
            if method == "GET", candidates.isEmpty, request.path.first != "api" { return pages.respond(to: request) }
            throw Self.noRoute(allowed: candidates.map(\.0.method))
        }
        // A form on another site can post without asking first. Every other way of changing something has to ask.
        guard method == "GET" || !Self.isFromAnotherSite(request) else {
            throw Failure(.forbidden, "pages of other sites may not change anything here", status: 403)
        }
        let customer = try customer(of: request, for: route.access)
        return try await route.handle(
            Visit(request, body: body, subject: subject, customer: customer, daemon: daemon, streams: streams))
    }

    private static func isFromAnotherSite(_ request: Request) -> Bool {
        if let site = request.headers["sec-fetch-site"] { return ["cross-site", "same-site"].contains(site) }
        // Browsers send that header only over TLS and to loopback. Apps send neither.
        guard !request.isSecure, let origin = request.headers["origin"] else { return false }
        return !origin.hasSuffix("://\(request.headers["host"] ?? "")")
    }

    /// On whose behalf the daemon is to be asked. Nil for staff.
    private func customer(of request: Request, for access: Route.Access) throws(Failure) -> String? {
        switch access {
        case .anyone:
            return Self.anyVisitor
        case .anyoneOrStaff:
            return staff.made(request) ? nil : Self.anyVisitor
        case .staff:
            guard staff.made(request) else { throw staff.refusal }
            return nil
        case .listHolder:
            // The feed and the journal show a list's name, which must not give its secret away.
            guard let secret = request.headers["favorites-secret"], Self.secretLengths.contains(secret.utf8.count)
            else {
                throw .unauthorized(
                    "send a Favorites-Secret header of 16 to 256 random characters, which names your list")
            }
            return "web-" + digest(secret)
        }
    }

    private static func noRoute(allowed: [String]) -> Failure {
        guard !allowed.isEmpty else { return Failure(.notFound, "there is no such route; GET /api lists them") }
        let methods = allowed.joined(separator: ", ")
        return Failure(.unknownOperation, "this route takes \(methods)", status: 405, headers: ["Allow": methods])
    }
}
