import JSON

/// The sandwiches in their order, and the board's version on the feed. It is small, so an earlier copy is its undo.
package struct SandwichBoard: Sendable {
    package static let mostSandwiches = 200

    package private(set) var sandwiches: [Sandwich] = []
    private(set) var version = 0

    package func decide(_ asked: SandwichChange) throws(Refusal) -> SandwichChange? {
        let change = withStoredIDs(asked)
        if case .moved(let id, let before) = change {
            for id in [id, before ?? id] where !sandwiches.contains(where: { $0.id == id }) {
                throw Refusal(.notFound, "there is no sandwich \"\(Text.excerpt(id))\"; get the board again")
            }
        }
        var edited = sandwiches
        edited.apply(change)
        guard edited.count <= Self.mostSandwiches else {
            let advice = "the board holds at most \(Self.mostSandwiches) sandwiches; remove one first"
            throw Refusal(limitOn: "sandwich", advice)
        }
        return edited == sandwiches ? nil : change
    }

    mutating func apply(_ change: SandwichChange) {
        sandwiches.apply(change)
        version += 1
    }

    /// Swift holds a composed and a decomposed é equal, but other languages do not. So an id keeps its first spelling.
    private func withStoredIDs(_ change: SandwichChange) -> SandwichChange {
        func stored(_ id: String) -> String { sandwiches.first { $0.id == id }?.id ?? id }
        return switch change {
        case .put(let new):
            .put(
                Sandwich(id: stored(new.id), name: new.name, ingredientCount: new.ingredientCount, isSpicy: new.isSpicy)
            )
        case .moved(let id, let before): .moved(id: stored(id), before: before.map(stored))
        case .removed(let id): .removed(id: stored(id))
        }
    }
}

extension Sandwich {
    package init?(json: JSON) {
        guard let id = json["id"]?.string, let name = json["name"]?.string, let count = json["ingredientCount"]?.int
        else { return nil }
        self.init(id: id, name: name, ingredientCount: count, isSpicy: json["isSpicy"]?.bool ?? false)
    }

    package func writeMembers(to writer: inout JSONWriter) {
        writer.member("id", id)
        writer.member("name", name)
        writer.member("ingredientCount", ingredientCount)
        writer.member("isSpicy", isSpicy)
    }
}

/// A change has the same members on the feed and in its record.
extension SandwichChange {
    package init?(json: JSON) {
        switch (json["event"]?.string, json["sandwich"]?.string) {
        case ("put", _):
            guard let sandwich = json["sandwich"].flatMap(Sandwich.init(json:)) else { return nil }
            self = .put(sandwich)
        case ("moved", let id?): self = .moved(id: id, before: json["before"]?.string)
        case ("removed", let id?): self = .removed(id: id)
        default: return nil
        }
    }

    package func writeMembers(to writer: inout JSONWriter) {
        switch self {
        case .put(let sandwich):
            writer.member("event", "put")
            writer.object("sandwich", sandwich.writeMembers)
        case .moved(let id, let before):
            writer.member("event", "moved")
            writer.member("sandwich", id)
            writer.member("before", orNull: before)
        case .removed(let id):
            writer.member("event", "removed")
            writer.member("sandwich", id)
        }
    }
}

extension SandwichBoard: RebuiltFromEvents {
    var events: [Event] { sandwiches.map { .sandwich(.put($0)) } }
}
