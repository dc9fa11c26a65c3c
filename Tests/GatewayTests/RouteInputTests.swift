import CupcakeValues
import JSON
import Testing

@testable import cupcake_web

struct RouteInputTests {
    @Test(arguments: [
        ("GET /api/menu", "", "{}"),
        ("GET /api/menu?colour=&spicy=false", "null", "{}"),
        ("GET /api/orders?search=true&unpaid=true&limit=5&since=", "", #"{"search":"true","unpaid":true,"limit":"5"}"#),
        ("GET /api/orders?status=ready,open", "", #"{"status":["ready","open"]}"#),
        ("DELETE /api/sandwiches/club", #"{"force":false}"#, #"{"sandwich":"club"}"#),
        ("PUT /api/sandwiches/club", #"{"id":"club","name":"Club"}"#, #"{"sandwich":{"id":"club","name":"Club"}}"#),
        ("POST /api/orders/7/payments", #"{"cents":5,"key":null}"#, #"{"key":"k","order":"7","cents":5}"#),
        ("POST /api/cupcakes", #"{"op": "status"}"#, #"{"key":"k","order":{"op": "status"}}"#),
        (
            "PATCH /api/orders/7?preview=true", #"{"revision":1,"preview":false}"#,
            #"{"key":"k","preview":true,"order":"7","revision":1}"#
        ),
    ])
    func aRequestBecomesItsOperationsArguments(line: String, body: String, expected: String) throws {
        let input = try input(line, body: body, headers: ["Idempotency-Key": #""k""#])
        #expect(String(decoding: JSONWriter.object { input.writeArguments(to: &$0) }, as: UTF8.self) == expected)
    }

    @Test(arguments: ["op", "onBehalfOf", "actingAs", "key", "requestId"])
    func noRouteLetsItsCallerSetAMemberOfTheRequestItself(name: String) throws {
        for route in try allRoutes() {
            let line = "\(route.method) \(route.pattern)"
            #expect(faults("\(line)?\(name)=x", body: "{}")[name] == "unknown_field", "\(line)")
            if case .order = route.body { continue }
            #expect(faults(line, body: #"{"\#(name)":"x"}"#)[name] == "unknown_field", "\(line)")
        }
    }

    @Test(arguments: [
        ("PATCH /api/orders/7", #"{"revision":1,"changes":{},"preview":true}"#, ["preview": "unknown_field"]),
        ("PATCH /api/orders/7?preview", #"{"revision":1,"changes":{}}"#, ["preview": "required"]),
        ("PUT /api/orders/7/status", #"{"status":"ready","order":8}"#, ["order": "unknown_field"]),
        ("PUT /api/orders/7/status", #"{"status":"ready","\u006fp":"status"}"#, ["op": "unknown_field"]),
        ("PUT /api/orders/7/status?from=ready", #"{"status":"ready"}"#, ["from": "unknown_field"]),
        ("POST /api/orders", #"{"onBehalfOf":null}"#, ["onBehalfOf": "unknown_field"]),
        ("POST /api/orders?imported=true", "{}", ["imported": "unknown_field"]),
        ("GET /api/report?from=2030-01-01&to=2030-01-31", "", ["from": "unknown_field", "to": "unknown_field"]),
        ("GET /api/report", #"{"since":"2030-01-01"}"#, ["since": "unknown_field"]),
        ("GET /api/resorts?country=France&country=Italy", "", ["country": "disagreement"]),
        ("GET /api/menu?fresh", "", ["fresh": "unknown_field"]),
        ("GET /api/menu?fresh=false&fresh=true", "", ["fresh": "disagreement"]),
    ])
    func whatIsUnknownOrMisplacedIsRefused(line: String, body: String, expected: [String: String]) {
        #expect(faults(line, body: body) == expected)
    }

    @Test func oneRefusalNamesTheFaultsOfTheQueryAndOfTheOperation() {
        let found = faults("POST /api/orders/7/payments?colour=red", body: #"{"cents":"x","key":"k","tip":1}"#)
        let unknown = "unknown_field"
        #expect(
            found == ["colour": unknown, "key": unknown, "tip": unknown, "cents": "bad_format", "method": "required"])
    }

    @Test func aRefusalNamesOnlySoManyParameters() {
        #expect(faults("GET /api/menu?" + (1...100).map { "p\($0)=1" }.joined(separator: "&")).count == 20)
    }

    @Test func aBodyLeavesRoomForTheRequestAroundIt() throws {
        func nested(_ depth: Int) -> String {
            String(repeating: #"{"a":"#, count: depth) + "1" + String(repeating: "}", count: depth)
        }
        let deepest = try input("POST /api/orders", body: nested(31))
        _ = try JSON(parsing: JSONWriter.object { deepest.writeArguments(to: &$0) })
        let error = #expect(throws: ErrorResponse.self) { try input("POST /api/orders", body: nested(32)) }
        #expect(error?.status == 413)
    }
}
