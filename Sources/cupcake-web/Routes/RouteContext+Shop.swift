import CupcakeClient
import CupcakeProtocol
import HTTP
import JSON

extension RouteContext {
    func showToday() async throws(ErrorResponse) -> HTTPResponse {
        let today = try await daemon.send(.hello).today
        return .success { $0.member("today", today.description) }
    }

    func showBakeSheet() async throws(ErrorResponse) -> HTTPResponse {
        let day: Day? = try read(input.query) { $0.optional("dueDate") }
        return HTTPResponse(type: "application/json", try await daemon.bakeSheet(due: day).json.utf8)
    }

    func moveSandwich() async throws(ErrorResponse) -> HTTPResponse {
        // An empty body would otherwise move the sandwich to the end.
        guard input.body.members.contains(where: { $0.key.string == "before" || !$0.value.asksForNothing }) else {
            throw .invalid([FieldFault("before", .required, "is required: a sandwich's id, or null for last")])
        }
        return try await relay(MoveSandwich.self)
    }

    func checkHealth() async throws(ErrorResponse) -> HTTPResponse {
        _ = try await daemon.send(.hello)
        return .success()
    }

    func showMetrics() async throws(ErrorResponse) -> HTTPResponse {
        HTTPResponse(type: "text/plain; version=0.0.4; charset=utf-8", try await daemon.send(.status).prometheus.utf8)
    }
}
