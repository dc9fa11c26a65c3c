import Arguments
import CupcakeClient

private let allOption = Option(
    "all", help: "Every user's changes as they happen, with no list to start from. For staff")

extension Command {
    static let favoritesWatch = Command(
        "watch", summary: "Show the favorites, then each change",
        details: """
            After a restart of the daemon, or anything else that it missed, it shows the whole list again. With
            --json the list is a line {"event":"snapshot","resorts":[...]}, and each change is a line from the feed.
            """,
        options: [.user, allOption],
        examples: ["cupcake favorites watch", "cupcake favorites watch --json", "cupcake favorites watch --all"]
    ) { session in
        try session.given.forbid(allOption, with: [.user])
        let saved = try SavedFavorites(session)
        let catalog = try await saved.connect().catalog
        func line(_ change: FavoriteChange) -> Line {
            "\(change.isFavorite ? Line("+", .good) : Line("-", .bad)) \(catalog.name(of: change.resort))"
        }
        guard session.given.has(allOption) else {
            return try await session.follow(session.client.watchFavorites(user: session.given.value(.user))) {
                // A snapshot means that the daemon is back. What this fails to send waits for the next one.
                _ = try? await saved.sendWaitingChanges(naming: catalog)
                return $0.lines(in: catalog)
            } change: {
                [line($0)]
            }
        }
        try await session.follow(session.client.watchAllFavorites()) {
            Screen.error.say(["Watching every list from now on."])
            return nil
        } change: {
            ["\($0.user): \(line($0))"]
        }
    }
}
