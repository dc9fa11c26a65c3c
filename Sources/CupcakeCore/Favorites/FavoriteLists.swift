/// Every user's favorites, how far each device has synced them, and the version of each list on the feed.
package struct FavoriteLists: Sendable {
    /// Lists that have a resort or a device.
    package static let mostLists = 100_000
    package static let mostResorts = 1000
    /// One more makes the list forget the device that has gone longest without a change.
    package static let mostDevices = 1000

    struct List: Sendable {
        var favorites = Favorites(user: "")
        /// The device that sent a change last is last.
        var marks: [DeviceMark] = []
        var version: Int
        /// Set from an erasure until the next change.
        var erasure: ListErasure?

        var isEmpty: Bool { favorites.resorts.isEmpty && marks.isEmpty }

        mutating func note(_ mark: DeviceMark) {
            marks.removeAll { $0.device == mark.device }
            marks.append(mark)
            if marks.count > FavoriteLists.mostDevices { marks.removeFirst() }
        }
    }

    struct Undo: Sendable {
        fileprivate let key: ListKey
        fileprivate let list: List?
    }

    /// An emptied list is kept for its version, or its subscribers would skip what follows.
    private var lists: [ListKey: List] = [:]
    private var filledCount = 0
    /// The version of a list that is not kept. It is at least that of every list that has been dropped.
    private var baseVersion = 0

    package func resorts(of user: String) -> [String] { lists[ListKey(user: user)]?.favorites.resorts ?? [] }

    func version(of user: String) -> Int { lists[ListKey(user: user)]?.version ?? baseVersion }

    /// The number of the device's last change to the list, or 0.
    package func applied(from device: Token, onListOf user: String) -> Int {
        lists[ListKey(user: user)]?.marks.last { $0.device == device }?.applied ?? 0
    }

    /// The list's erasure, if nothing has been done to the list since.
    package func standingErasure(of list: ListKey) -> ListErasure? { lists[list]?.erasure }

    /// Versions start afresh with each epoch, so the lists that were emptied before it need not be kept.
    mutating func startEpoch() {
        dropEmptyLists()
        baseVersion = 0
    }

    // MARK: Decisions and effects

    /// `findResort` gives the catalog's spelling of an id, or throws if there is no such resort.
    package func decide(_ change: FavoriteChange, findResort: (String) throws(Refusal) -> String) throws(Refusal)
        -> FavoriteChange?
    {
        let resorts = resorts(of: change.user)
        let listed = resorts.first { $0 == change.resort }
        // A favorite can be removed after its resort has left the catalog.
        let resort = if let listed { listed } else { try findResort(change.resort) }
        guard (listed != nil) != change.isFavorite else { return nil }
        if change.isFavorite, resorts.count >= Self.mostResorts {
            throw Refusal(limitOn: "resort", "a list holds at most \(Self.mostResorts) resorts; remove one first")
        }
        try requireRoom(forListOf: change.user)
        return FavoriteChange(user: change.user, resort: resort, isFavorite: change.isFavorite)
    }

    package func requireRoom(forListOf user: String) throws(Refusal) {
        guard filledCount >= Self.mostLists, lists[ListKey(user: user)]?.isEmpty != false else { return }
        throw Refusal(limitOn: "user", "the shop keeps at most \(Self.mostLists) lists; use one that exists")
    }

    /// Returns nil for an event that changes nothing.
    mutating func apply(_ event: FavoritesEvent) -> Undo? {
        switch event {
        case .changed(let change, let mark):
            return edit(listOf: change.user) { list in
                list.favorites.apply(change)
                list.version += 1
                if let mark { list.note(mark) }
            }
        case .synced(let user, let mark):
            return edit(listOf: user) { $0.note(mark) }
        case .erased(let erasure):
            // Nothing is broadcast. The next heartbeat shows the new version, and subscribers take a snapshot.
            return replace(erasure.list) { List(version: $0.version + 1, erasure: erasure) }
        case .blankChange, .blankSync:
            return nil
        }
    }

    mutating func undo(_ undo: Undo) { store(undo.list, at: undo.key) }

    private mutating func edit(listOf user: String, _ change: (inout List) -> Void) -> Undo {
        replace(ListKey(user: user)) { old in
            let favorites = Favorites(user: user, resorts: old.favorites.resorts)
            var list = List(favorites: favorites, marks: old.marks, version: old.version)
            change(&list)
            return list
        }
    }

    private mutating func replace(_ key: ListKey, with makeList: (List) -> List) -> Undo {
        if lists.count - filledCount >= Self.mostLists { dropEmptyLists() }
        let old = lists[key]
        store(makeList(old ?? List(version: baseVersion)), at: key)
        return Undo(key: key, list: old)
    }

    private mutating func store(_ list: List?, at key: ListKey) {
        if lists[key]?.isEmpty == false { filledCount -= 1 }
        lists[key] = list
        if list?.isEmpty == false { filledCount += 1 }
    }

    private mutating func dropEmptyLists() {
        for list in lists.values where list.isEmpty { baseVersion = max(baseVersion, list.version) }
        lists = lists.filter { !$0.value.isEmpty }
    }
}

extension FavoriteLists: RebuiltFromEvents {
    var events: [Event] {
        lists.values.flatMap { list -> [FavoritesEvent] in
            let user = list.favorites.user
            return list.favorites.resorts.map { .changed(FavoriteChange(user: user, resort: $0, isFavorite: true)) }
                + list.marks.map { .synced(user: user, mark: $0) }
        }.map(Event.favorite)
    }
}
