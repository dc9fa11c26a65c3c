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

extension SandwichBoard: RebuiltFromEvents {
    var events: [Event] { sandwiches.map { .sandwich(.put($0)) } }
}
