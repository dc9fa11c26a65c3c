import Arguments
import CupcakeClient

extension Command {
    static let favoritesSync = Command(
        "sync", summary: "Send the changes that were made offline",
        details: """
            The other commands for this list send them too, whenever the daemon answers. The exit status is 1 if the
            daemon refuses one of them, which is then dropped.
            """,
        options: [.user], examples: ["cupcake favorites sync"]
    ) { session in
        let saved = try SavedFavorites(session)
        let (catalog, refused) = try await saved.connect()
        let state = try await saved.list.fetch()
        guard refused.isEmpty else { throw CommandError(refusedChanges: refused.count) }
        try saved.show(state, lines: state.waiting.isEmpty ? ["Nothing is waiting."] : [], in: catalog)
    }
}

extension CommandError {
    init(refusedChanges count: Int) { self.init(.refused, "the daemon refused \(counted(count, "change"))") }
}
