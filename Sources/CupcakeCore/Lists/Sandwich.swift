public struct Sandwich: Equatable, Identifiable, Sendable {
    package static let mostOnBoard = 200
    package static let ingredientCounts = 0...1000

    public let id: String
    public var name: String
    public var ingredientCount: Int
    public var isSpicy: Bool

    /// With no `id`, a new sandwich.
    public init(id: String? = nil, name: String, ingredientCount: Int, isSpicy: Bool = false) {
        self.id = id ?? String(Token.random().description.prefix(12))
        self.name = name
        self.ingredientCount = ingredientCount
        self.isSpicy = isSpicy
    }
}

public enum SandwichChange: Equatable, Sendable {
    /// Replaces the sandwich with that id, or goes last.
    case put(Sandwich)
    /// With nothing to stand before, it goes last.
    case moved(id: String, before: String?)
    case removed(id: String)
}

extension [Sandwich] {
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
