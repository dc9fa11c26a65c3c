import CupcakeClient
import HTTP

extension RequestContext {
    func checkHealth() async throws(Failure) -> Response {
        _ = try await daemon.send(.hello)
        return success()
    }

    func showMetrics() async throws(Failure) -> Response {
        let status = try await daemon.send(.status).value
        return Response(type: "text/plain; version=0.0.4; charset=utf-8", status.prometheus)
    }
}
