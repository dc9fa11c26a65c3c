import Arguments
import CupcakeClient

extension Command {
    static let favoritesList = Command(
        "list", summary: "List the favorites", options: [.user, .offline],
        examples: ["cupcake favorites list", "cupcake favorites list --user till-1"]
    ) { session in
        let saved = try SavedFavorites(session)
        guard session.given.has(.offline) else {
            let catalog = try await saved.connect().catalog
            try await session.show(session.favorites) { $0.lines(in: catalog) }
            return await saved.refresh()
        }
        let catalog = try await saved.connectIfPossible().catalog ?? []
        let state = try saved.list.state
        let count = Line("\(counted(state.resorts.count, "favorite")), as far as this machine knows", .faint)
        try saved.show(state, lines: catalog.table(of: state.resorts) + [count], in: catalog)
    }
}

extension Option {
    static let user = Option("user", value: "NAME", help: "Whose favorites (your own)")
}

extension Session {
    /// The list that `--user` names.
    var favorites: Call<Favorites> { .favorites(user: given.value(.user)) }
}

extension Favorites {
    func lines(in catalog: [Resort]) -> [Line] {
        catalog.table(of: resorts) + [Line("\(counted(resorts.count, "favorite")) on the list \"\(user)\"", .faint)]
    }
}

extension [Resort] {
    fileprivate func table(of favorites: [String]) -> [Line] {
        let rows: [[Line]] = favorites.map { id in
            let country = first { $0.id == id }.map { Line($0.country) }
            return [.heart, Line(name(of: id)), country ?? Line("(not in the catalog)", .faint)]
        }
        return Table.lines([.init(""), .init("Resort", .text), .init("Country", .text)], rows)
    }
}
