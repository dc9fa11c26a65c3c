import Arguments
import CupcakeClient
import CupcakeValues

extension Command {
    static let favoritesAdd = edit("add", summary: "Add resorts to the favorites") { _ in true }
    static let favoritesRemove = edit("remove", summary: "Remove resorts from the favorites") { _ in false }
    static let favoritesToggle = edit("toggle", summary: "Add resorts, or remove those that are there") { !$0 }

    private static func edit(_ name: String, summary: String, decide: @escaping @Sendable (_ isListed: Bool) -> Bool)
        -> Command
    {
        Command(
            name, summary: summary, details: "If any of the names is unknown or ambiguous, nothing is changed.",
            operands: [.resort(.oneOrMore)], options: [.user],
            examples: ["cupcake favorites \(name) whistler", "cupcake favorites \(name) vallees anton --user till-1"]
        ) { session in
            let catalog = try await session.fetch(.resorts())
            let listed = try await session.fetch(session.favorites).resorts
            // A favorite that has left the catalog can be named only by its id.
            let finder = ResortCatalog(catalog)
            let ids = try session.given.operands.map { listed.contains($0) ? $0 : try finder.resort(named: $0).id }
            try await session.setFavorites(ids, in: catalog) { decide(listed.contains($0)) }
        }
    }
}

extension Session {
    /// Adds or removes each resort once, and says what happened. As JSON it prints one reply for them all.
    func setFavorites(_ ids: [String], in catalog: [Resort], isFavorite: (String) -> Bool) async throws {
        let user = given.value(.user)
        var seen = Set<String>()
        var changed = false
        for id in ids where seen.insert(id).inserted {
            let adds = isFavorite(id)
            let name = catalog.name(of: id)
            let edit = try await fetch(adds ? .addFavorite(id, user: user) : .removeFavorite(id, user: user))
            changed = changed || edit.changed
            let outcome: Line =
                edit.changed
                ? "\(adds ? "Added" : "Removed") \(name)." : "\(name) was \(adds ? "already" : "not") a favorite."
            if !wantsJSON { try Screen.output.write([outcome]) }
        }
        guard wantsJSON else { return }
        try Screen.output.write(json: await reply(to: favorites).json.dropLast() + #","changed":\#(changed)}"# + "\n")
    }
}
