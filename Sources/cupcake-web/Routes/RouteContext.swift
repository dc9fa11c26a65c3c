import CupcakeClient
import CupcakeProtocol
import HTTP
import JSON

/// Everything that a route's handler needs to answer one request. The handlers are extensions of this type.
struct RouteContext: Sendable {
    let request: HTTPRequest
    let input: RouteInput
    let daemon: DaemonAccess
    let streamLimit: StreamLimit

    /// Asks the daemon for the operation, with the request's arguments.
    func ask<Asked: Operation>(_ operation: Asked.Type) async throws(ErrorResponse) -> Answer<Asked.Reply> {
        try await daemon.send(.relaying(operation) { input.writeArguments(to: &$0) })
    }

    /// Asks the daemon for the operation, and responds with its reply.
    func relay(_ operation: (some Operation).Type) async throws(ErrorResponse) -> HTTPResponse {
        try await ask(operation).response()
    }

    /// Reads arguments that the gateway needs for itself. If any has a fault, it throws them all.
    func read<Value>(_ object: JSON, _ read: (inout Fields) -> Value) throws(ErrorResponse) -> Value {
        var fields = Fields(object)
        let value = read(&fields)
        guard fields.faults.isEmpty else { throw .invalid(fields.faults) }
        return value
    }
}

extension Answer {
    /// The daemon's reply as it was written, and the members that help to show it.
    func response(status: Int = 200, adding further: (inout JSONWriter) -> Void = { _ in }) -> HTTPResponse {
        HTTPResponse(status) { writer in
            writer.members(of: json) { $0 != "requestId" }
            (reply as? any Displayed)?.writeDisplayMembers(to: &writer)
            further(&writer)
        }
    }
}
