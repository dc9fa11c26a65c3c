import CupcakeValues
import JSON

/// What every reply to a request starts with: the request's id, and the warnings about it.
package struct ReplyHeader: Sendable {
    /// The `requestId` as it was written.
    var id: [UInt8]?
    package var warnings: [Warning] = []

    package init() {}

    /// Only the id of a message that cannot be read as a request. One that is too large still gets its id back, so
    /// that its caller can tell which it was.
    package init(unreadable bytes: [UInt8]) {
        if bytes.count > Request.largestSize { id = Self.id((try? JSON(parsing: bytes))?["requestId"]) }
    }

    static func id(_ given: JSON?) -> [UInt8]? {
        guard let given, given.kind == .string || given.kind == .number, given.withUTF8(\.count) <= Request.longestKey
        else { return nil }
        return Array(given.source)
    }

    /// Writes the reply that says `ok`, with the members that `body` writes.
    package func reply(into writer: inout JSONWriter, _ body: (inout JSONWriter) -> Void) {
        writer.object { writer in
            begin(&writer, ok: true)
            body(&writer)
        }
    }

    /// A standby adds its status, so that a client can tell it from a leader that is busy.
    package func refuse(_ refusal: Refusal, standby: ClusterStatus? = nil, into writer: inout JSONWriter) {
        writer.object { writer in
            begin(&writer, ok: false)
            writer.object("error", refusal.writeMembers)
            standby?.write(to: &writer)
        }
    }

    private func begin(_ writer: inout JSONWriter, ok: Bool) {
        writer.member("ok", ok)
        if let id {
            writer.key("requestId")
            writer.value(encoded: id)
        }
        guard !warnings.isEmpty else { return }
        writer.array("warnings", warnings) { writer, warning in
            writer.object {
                $0.member("field", warning.field)
                $0.member("message", warning.message)
            }
        }
    }
}
