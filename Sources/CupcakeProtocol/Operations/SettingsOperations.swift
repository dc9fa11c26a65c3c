import CupcakeValues
import JSON

package struct GetSettings: PlainOperation {
    package typealias Reply = SettingsReply

    package static let name = OperationName.settingsGet
    package static let permission = Permission.changeSettings
    package static let workload = Workload.read

    package init() {}
}

package struct SetSettings: Operation {
    package typealias Reply = SettingsReply

    package static let name = OperationName.settingsSet
    package static let permission = Permission.changeSettings
    package static let workload = Workload.slowChange

    /// The revision that the changes were made to.
    package let revision: Int
    /// A JSON Merge Patch.
    package let changes: JSON
    package var key: String?
    package var isPreview = false

    package init(revision: Int, changes: JSON) {
        self.revision = revision
        self.changes = changes
    }

    package init?(_ reader: inout RequestReader) {
        let revision = reader.fields.number("revision", in: 0...Int.max, required: true)
        let changes = reader.fields.raw("changes")
        if changes?.kind != .object {
            reader.fields.fault(
                "changes", changes == nil ? .required : .wrongType, "must be an object with the settings to change")
        }
        key = reader.key()
        isPreview = reader.fields.optional("preview") == true
        guard let revision, let changes else { return nil }
        self.revision = revision
        self.changes = changes
    }

    package func writeArguments(to writer: inout JSONWriter) {
        writer.member("revision", revision)
        writer.member("key", key)
        writer.member("preview", isPreview ? true : nil)
        writer.key("changes")
        writer.value(changes)
    }
}

package struct SettingsReply: ReplyBody {
    package let settings: JSONTree
    package let revision: Int
    /// Nil unless the request was to change them.
    package let affected: AffectedOrders?

    package init(_ settings: JSONTree, revision: Int, affected: AffectedOrders? = nil) {
        self.settings = settings
        self.revision = revision
        self.affected = affected
    }

    package init?(json: JSON) {
        guard let settings = json["settings"], let revision = json["revision"]?.int else { return nil }
        self.init(JSONTree(settings), revision: revision, affected: json["affected"].map { _ in .init(in: json) })
    }

    package func writeMembers(to writer: inout JSONWriter) {
        writer.member("revision", revision)
        affected?.writeMembers(to: &writer)
        writer.member("settings", settings)
    }
}

/// The open orders that new rules would not have taken.
package struct AffectedOrders: Sendable {
    package var numbers: [Int] = []
    /// Whether the shop has more open orders than were looked at.
    package var isPartial = false

    package init() {}

    init(in reply: JSON) {
        numbers = reply.read("affected") ?? []
        isPartial = reply["affectedIsPartial"]?.bool ?? false
    }

    func writeMembers(to writer: inout JSONWriter) {
        writer.array("affected", numbers) { $0.value($1) }
        writer.member("affectedIsPartial", isPartial ? true : nil)
    }
}

package struct GetSettingsHistory: Operation {
    package static let name = OperationName.settingsHistory
    package static let permission = Permission.changeSettings
    package static let workload = Workload.read

    /// The `next` of the page before.
    package let before: Int?

    package init?(_ reader: inout RequestReader) { before = reader.fields.number("before", in: 1...Int.max) }

    package func writeArguments(to writer: inout JSONWriter) { writer.member("before", before) }

    package struct Reply: ReplyBody {
        /// Newest first.
        package var changes: [SettingsChange] = []
        /// What to send as `before` for the next page, or nil if this is the last.
        package var next: Int?

        package init() {}

        package init?(json: JSON) {
            guard let changes = json["history"]?.all(SettingsChange.init(json:)) else { return nil }
            self.changes = changes
            next = json["next"]?.int
        }

        package func writeMembers(to writer: inout JSONWriter) {
            writer.objects("history", changes) { $1.writeMembers(to: &$0) }
            writer.member("next", orNull: next)
        }
    }
}

/// What made one revision of the settings.
package struct SettingsChange: Sendable {
    package var revision = 0
    package var at: Timestamp?
    package var by: String?
    package var isFromFile = false
    /// The merge patch that made it, and the one that takes it back.
    package var changes = JSONTree.empty
    package var undo = JSONTree.empty

    package init() {}

    fileprivate init?(json: JSON) {
        guard let revision = json["revision"]?.int, let changes = json["changes"], let undo = json["undo"] else {
            return nil
        }
        (self.revision, self.changes, self.undo) = (revision, JSONTree(patch: changes), JSONTree(patch: undo))
        (at, by, isFromFile) = (json.read("at"), json["by"]?.string, json["fromFile"]?.bool ?? false)
    }

    fileprivate func writeMembers(to writer: inout JSONWriter) {
        writer.member("revision", revision)
        writer.member("at", at?.description)
        writer.member("by", by)
        writer.member("fromFile", isFromFile)
        writer.member("changes", changes)
        writer.member("undo", undo)
    }
}
