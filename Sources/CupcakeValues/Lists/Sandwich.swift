import JSON

/// One entry on the sandwich board.
public struct Sandwich: Equatable, Identifiable, Sendable {
    package static let ingredientCounts = 0...1000

    /// Chosen by whoever first put it on the board.
    public let id: String
    /// What the board calls it.
    public var name: String
    /// From 0 to 1,000.
    public var ingredientCount: Int
    /// Whether the board marks it as spicy.
    public var isSpicy: Bool

    /// With no `id`, a new sandwich.
    public init(id: String? = nil, name: String, ingredientCount: Int, isSpicy: Bool = false) {
        self.id = id ?? String(Token.random().description.prefix(12))
        self.name = name
        self.ingredientCount = ingredientCount
        self.isSpicy = isSpicy
    }
}

/// One edit of the sandwich board.
public enum SandwichChange: Equatable, Sendable {
    /// Replaces the sandwich with that id, or goes last if there is none.
    case put(Sandwich)
    /// Puts the sandwich before another, or last if `before` is nil.
    case moved(id: String, before: String?)
    /// Takes the sandwich off the board.
    case removed(id: String)
}

extension [Sandwich] {
    /// Edits the board as the daemon did.
    public mutating func apply(_ change: SandwichChange) {
        switch change {
        case .put(let sandwich):
            if let index = firstIndex(where: { $0.id == sandwich.id }) {
                self[index] = sandwich
            } else {
                append(sandwich)
            }
        case .moved(let id, let before):
            guard id != before, let index = firstIndex(where: { $0.id == id }) else { return }
            let sandwich = remove(at: index)
            insert(sandwich, at: firstIndex { $0.id == before } ?? count)
        case .removed(let id):
            removeAll { $0.id == id }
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
