/// Every user's favorites, and the version of each list on the feed.
package struct FavoriteLists: Sendable {
    /// Lists that have a resort in them.
    package static let mostLists = 100_000
    package static let mostResorts = 1000

    struct List: Sendable {
        var favorites: Favorites
        var version: Int
    }

    struct Undo: Sendable {
        fileprivate let user: String
        fileprivate let list: List?
    }

    /// An emptied list is kept for its version, or its subscribers would skip what follows.
    private var lists: [String: List] = [:]
    private var filledCount = 0
    /// The version of a list that is not kept. It is at least that of every list that has been dropped.
    private var baseVersion = 0

    package subscript(user: String) -> Favorites { lists[user]?.favorites ?? Favorites(user: user) }

    func version(of user: String) -> Int { lists[user]?.version ?? baseVersion }

    /// Versions start afresh with each epoch, so the lists that were emptied before it need not be kept.
    mutating func startEpoch() {
        dropEmptyLists()
        baseVersion = 0
    }

    // MARK: Decisions and effects

    package func decide(_ change: FavoriteChange, catalog: ResortCatalog) throws(Refusal) -> FavoriteChange? {
        let resorts = self[change.user].resorts
        let listed = resorts.first { $0 == change.resort }
        // A favorite can be removed after its resort has left the catalog.
        let resort = if let listed { listed } else { try catalog.resort(withID: change.resort).id }
        guard (listed != nil) != change.isFavorite else { return nil }
        if change.isFavorite, resorts.count >= Self.mostResorts {
            throw Refusal(limitOn: "resort", "a list holds at most \(Self.mostResorts) resorts; remove one first")
        }
        if resorts.isEmpty, filledCount >= Self.mostLists {
            throw Refusal(limitOn: "user", "the shop keeps at most \(Self.mostLists) lists; use one that exists")
        }
        return FavoriteChange(user: change.user, resort: resort, isFavorite: change.isFavorite)
    }

    mutating func apply(_ change: FavoriteChange) -> Undo {
        if lists.count - filledCount >= Self.mostLists { dropEmptyLists() }
        let undo = Undo(user: change.user, list: lists[change.user])
        var list = List(favorites: self[change.user], version: version(of: change.user) + 1)
        list.favorites.apply(change)
        store(list, for: change.user)
        return undo
    }

    mutating func undo(_ undo: Undo) { store(undo.list, for: undo.user) }

    private mutating func store(_ list: List?, for user: String) {
        if !self[user].resorts.isEmpty { filledCount -= 1 }
        lists[user] = list
        if !self[user].resorts.isEmpty { filledCount += 1 }
    }

    private mutating func dropEmptyLists() {
        for list in lists.values where list.favorites.resorts.isEmpty { baseVersion = max(baseVersion, list.version) }
        lists = lists.filter { !$0.value.favorites.resorts.isEmpty }
    }
}

extension FavoriteLists: RebuiltFromEvents {
    var events: [Event] {
        lists.values.map(\.favorites).flatMap { list in
            list.resorts.map { .favorite(FavoriteChange(user: list.user, resort: $0, isFavorite: true)) }
        }
    }
}
