import CupcakeClient
import HTTP

extension RequestContext {
    /// A waiting read occupies a connection, and proxies give up on one that is silent for a minute.
    private static let maxWaitSeconds = 50

    func readQueue() async throws(Failure) -> Response {
        let limit = try request.queryNumber("limit")
        let waitSeconds = try request.queryValue("waitSeconds", "a whole number from 0 to \(Self.maxWaitSeconds)") {
            Int($0).flatMap { (0...Self.maxWaitSeconds).contains($0) ? $0 : nil }
        }
        let start: Consumer.Start = try request.queryChoice("start") ?? .beginning
        switch (request.queryText("consumer"), try request.queryNumber("after")) {
        case (let name?, nil):
            return try await relay(.events(consumer: name, start: start, limit: limit, waitSeconds: waitSeconds ?? 0))
        case (nil, let cursor?):
            return try await relay(.events(after: cursor, limit: limit, waitSeconds: waitSeconds ?? 0))
        case (nil, nil):
            let message = "is required, or else after: a cursor, or 0 for the first event"
            throw .invalid([Failure.Fault(field: "consumer", code: "required", message: message)])
        case (_?, _?):
            let message = "cannot stand beside consumer; send one"
            throw .invalid([Failure.Fault(field: "after", code: "disagreement", message: message)])
        }
    }

    func acknowledgeEvents() async throws(Failure) -> Response {
        let (cursor, warnings) = try JSONBody.read(body) { $0.required("through", "an event's cursor") as Int? }
        return try await relay(.acknowledge(consumer: pathParameter, through: cursor), warnings: warnings)
    }
}
