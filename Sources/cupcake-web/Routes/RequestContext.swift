import CupcakeClient
import HTTP

/// Everything that a route's handler needs to answer one request. The handlers are extensions of this type.
struct RequestContext: Sendable {
    let request: Request
    let body: [UInt8]
    /// The part of the path that stands for the route's placeholder, such as `{id}`.
    let pathParameter: String
    /// A warning for each query parameter that is ignored.
    let queryWarnings: [FieldWarning]
    let daemon: DaemonAccess
    let streamLimit: StreamLimit

    /// Sends a call to the daemon and responds with its reply.
    ///
    /// - Parameters:
    ///   - call: What to ask the daemon.
    ///   - warnings: The handler's warnings. They join those of the daemon and those about the query.
    ///   - members: Returns the members that the gateway adds to the reply.
    func relay<Value>(
        _ call: Call<Value>, warnings: [FieldWarning] = [], adding members: (Value) -> [JSONMember] = { _ in [] }
    ) async throws(Failure) -> Response {
        let (value, reply) = try await daemon.send(call)
        return Response(json: json(relaying: reply, warnings: warnings, adding: members(value)))
    }

    /// Returns the daemon's reply with more members and warnings.
    func json<Value>(relaying reply: Reply<Value>, warnings: [FieldWarning] = [], adding members: [JSONMember])
        -> String
    {
        var json = reply.json
        // The daemon's warnings are taken out here and put back below, so that the reply has one list of them.
        if let daemonWarnings = reply.json(of: "warnings") {
            json.replace(#","warnings":\#(daemonWarnings)"#, with: "")
        }
        let allWarnings = warningMembers(reply.warnings.map(FieldWarning.init) + warnings)
        return json.addingMembers(members + allWarnings)
    }

    /// Responds with `"ok": true`, these members and any warnings.
    func success(_ members: [JSONMember] = [], warnings: [FieldWarning] = []) -> Response {
        Response(json: #"{"ok":true}"#.addingMembers(members + warningMembers(warnings)))
    }

    /// Returns a `warnings` member with these warnings and those about the query, or nothing if there are none.
    func warningMembers(_ warnings: [FieldWarning] = []) -> [JSONMember] {
        let all = warnings + queryWarnings
        return all.isEmpty ? [] : [JSONMember("warnings", all)]
    }
}
