import CupcakeValues
import JSON

package struct GetSandwiches: PlainOperation {
    package typealias Reply = SandwichesReply

    package static let name = OperationName.sandwichesGet
    package static let permission = Permission.browse
    package static let workload = Workload.read

    package init() {}
}

/// One edit of the board.
package protocol SandwichEdit: Operation where Reply == SandwichesReply {
    var change: SandwichChange { get }
}

extension SandwichEdit {
    package static var permission: Permission { .editSandwiches }
    package static var workload: Workload { .change }
}

package struct PutSandwich: SandwichEdit {
    package static let name = OperationName.sandwichesPut

    private let sandwich: Sandwich

    package init(_ sandwich: Sandwich) { self.sandwich = sandwich }

    package init?(_ reader: inout RequestReader) {
        guard let json = reader.fields.raw("sandwich"), json.kind == .object else {
            reader.fields.fault("sandwich", .required, "is required: an object with id, name and ingredientCount")
            return nil
        }
        var fields = Fields(json)
        sandwich = Sandwich(
            id: fields.name("id", required: true) ?? "", name: fields.text("name", required: true) ?? "",
            ingredientCount: fields.number("ingredientCount", in: Sandwich.ingredientCounts, required: true) ?? 0,
            isSpicy: fields.optional("isSpicy") ?? false)
        fields.refuseUnusedMembers()
        reader.fields.faults += fields.faults
    }

    package var change: SandwichChange { .put(sandwich) }

    package func writeArguments(to writer: inout JSONWriter) { writer.object("sandwich", sandwich.writeMembers) }
}

package struct MoveSandwich: SandwichEdit {
    package static let name = OperationName.sandwichesMove

    private let id: String
    private let before: String?

    package init(id: String, before: String?) {
        self.id = id
        self.before = before
    }

    package init?(_ reader: inout RequestReader) {
        before = reader.fields.optional("before")
        guard let id: String = reader.fields.required("sandwich") else { return nil }
        self.id = id
    }

    package var change: SandwichChange { .moved(id: id, before: before) }

    package func writeArguments(to writer: inout JSONWriter) {
        writer.member("sandwich", id)
        writer.member("before", before)
    }
}

package struct RemoveSandwich: SandwichEdit {
    package static let name = OperationName.sandwichesRemove

    private let id: String

    package init(id: String) { self.id = id }

    package init?(_ reader: inout RequestReader) {
        guard let id: String = reader.fields.required("sandwich") else { return nil }
        self.id = id
    }

    package var change: SandwichChange { .removed(id: id) }

    package func writeArguments(to writer: inout JSONWriter) { writer.member("sandwich", id) }
}

package struct SandwichesReply: ReplyBody {
    package let sandwiches: [Sandwich]
    /// For an edit, whether it changed the board.
    package let changed: Bool?
    package let position: FeedPosition

    package init(_ sandwiches: [Sandwich], changed: Bool?, position: FeedPosition) {
        self.sandwiches = sandwiches
        self.changed = changed
        self.position = position
    }

    package init?(json: JSON) {
        guard let sandwiches = json["sandwiches"]?.all(Sandwich.init(json:)), let position = FeedPosition(json: json)
        else { return nil }
        self.init(sandwiches, changed: json["changed"]?.bool, position: position)
    }

    package func writeMembers(to writer: inout JSONWriter) {
        writer.array("sandwiches", sandwiches) { $0.object($1.writeMembers) }
        writer.member("changed", changed)
        position.writeMembers(to: &writer)
    }
}
