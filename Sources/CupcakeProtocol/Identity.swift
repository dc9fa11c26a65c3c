import CupcakeValues
import JSON

/// The members of a request that say whom it is made for, besides the connection that it comes on.
package struct Identity: Sendable {
    package static let keys = ["onBehalfOf", "actingAs", "session", "approval"]

    /// A customer's name.
    package var onBehalfOf: String?
    /// The name of a member of staff.
    package var actingAs: String?
    /// The secret of a sign-in.
    package var session: String?
    /// The secret that an owner's PIN was exchanged for.
    package var approval: String?

    package init() {}

    /// A request without `op` is an app's order, which may have a `session` or an `approval` of its own.
    init(_ fields: inout Fields, isBareOrder: Bool) {
        onBehalfOf = fields.name("onBehalfOf")
        actingAs = fields.name("actingAs")
        if !isBareOrder { (session, approval) = (fields.optional("session"), fields.optional("approval")) }
        if onBehalfOf != nil && actingAs != nil || session != nil && (onBehalfOf ?? actingAs) != nil {
            fields.fault("actingAs", .disagreement, "send only one of onBehalfOf, actingAs and session")
        }
        // A program that meant to give up some of its rights, and had no name to send, must not keep them.
        for member in fields.json.members where member.value.kind == .null {
            guard let name = member.key.string, Self.keys.prefix(isBareOrder ? 2 : 3).contains(name) else { continue }
            fields.fault(name, .wrongType, "cannot be null; send a name, or leave it out to act as yourself")
        }
    }

    package func writeMembers(to writer: inout JSONWriter) {
        writer.member("onBehalfOf", onBehalfOf)
        writer.member("actingAs", actingAs)
        writer.member("session", session)
        writer.member("approval", approval)
    }
}
