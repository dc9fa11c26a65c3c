import HTTP
import JSON
import Posix
import Testing

@testable import cupcake_web

/// Makes a request from a line such as `GET /api/menu?a=b`, whose target needs no unescaping.
func request(_ line: String, body: String = "", headers: [String: String] = [:]) throws -> HTTPRequest {
    let parts = line.split { $0 == " " || $0 == "?" }.map(String.init)
    let query = parts.dropFirst(2).flatMap { $0.split(separator: "&") }.map { parameter in
        let pair = parameter.split(separator: "=", maxSplits: 1, omittingEmptySubsequences: false).map(String.init)
        return (name: pair[0], value: pair.dropFirst().first)
    }
    var request = HTTPRequest(
        method: parts[0], path: parts[1].split(separator: "/").map(String.init), query: query,
        headers: headers.map { ($0, $1) }, peer: try #require(ClientAddress("127.0.0.1")))
    request.appendToBody(body.utf8)
    return request
}

func allRoutes() throws -> [Route] {
    let daemon = try DaemonConnection(endpoint: "ipc:///nonexistent/requests.sock")
    return Route.all(
        staff: try StaffAuthenticator(tokenFile: nil, daemon: daemon),
        orderLimits: OrderLimits(perMinute: 1, unpaid: 1),
        cards: Route.cards(nil, perMinute: 1)
    )
}

func input(_ line: String, body: String = "", headers: [String: String] = [:]) throws -> RouteInput {
    let request = try request(line, body: body, headers: headers)
    let route = try #require(try allRoutes().first { $0.method == request.method && $0.matches(request.path) })
    return try RouteInput(request, body: Array(body.utf8), for: route)
}

/// The code of each fault that the gateway finds in a request, by field.
func faults(_ line: String, body: String = "") -> [String: String] {
    let error = #expect(throws: ErrorResponse.self) { try input(line, body: body) }
    return Dictionary(uniqueKeysWithValues: error?.refusal.fields.map { ($0.field, $0.code) } ?? [])
}
