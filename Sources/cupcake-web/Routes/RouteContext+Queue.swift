import CupcakeClient
import CupcakeProtocol
import HTTP
import JSON

extension RouteContext {
    /// A waiting read occupies a connection, and proxies give up on one that is silent for a minute.
    private static let maxWaitSeconds = 50

    /// Waits a second at a time, so that a client that has left holds neither its connection nor a wait in the daemon.
    func readQueue() async throws(ErrorResponse) -> HTTPResponse {
        let seconds = try read(input.query) { $0.number("waitSeconds", in: 0...Self.maxWaitSeconds) } ?? 0
        let deadline = ContinuousClock.now + .seconds(seconds)
        while true {
            let waitSeconds = .now < deadline && !request.hasClientClosed ? 1 : 0
            let answer = try await daemon.send(
                .relaying(ReadEvents.self) { writer in
                    input.writeArguments(to: &writer, omitting: ["waitSeconds"])
                    writer.member("waitSeconds", waitSeconds)
                })
            if waitSeconds == 0 || !answer.reply.events.isEmpty { return answer.response() }
        }
    }
}
