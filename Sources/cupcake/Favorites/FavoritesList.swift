import Arguments
import CupcakeClient

extension Command {
    static let favoritesList = Command(
        "list", summary: "List the favorites", options: [.user],
        examples: ["cupcake favorites list", "cupcake favorites list --user till-1"]
    ) { session in
        let catalog = try await session.fetch(.resorts())
        try await session.show(session.favorites) { $0.lines(in: catalog) }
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
        let rows: [[Line]] = resorts.map { id in
            let country = catalog.first { $0.id == id }.map { Line($0.country) }
            return [.heart, Line(catalog.name(of: id)), country ?? Line("(not in the catalog)", .faint)]
        }
        return Table.lines([.init(""), .init("Resort", .text), .init("Country", .text)], rows)
            + [Line("\(counted(resorts.count, "favorite")) on the list \"\(user)\"", .faint)]
    }
}
