/// One user's favorite resorts.
public struct Favorites: Equatable, Sendable {
    package static let mostUsers = 100_000
    package static let mostResorts = 1000

    public let user: String
    /// Resort ids, sorted.
    public private(set) var resorts: [String]

    package init(user: String, resorts: [String] = []) {
        self.user = user
        self.resorts = resorts
    }

    public mutating func apply(_ change: FavoriteChange) {
        resorts.removeAll { $0 == change.resort }
        guard change.isFavorite else { return }
        resorts.insert(change.resort, at: resorts.firstIndex { $0 > change.resort } ?? resorts.count)
    }
}

public struct FavoriteChange: Equatable, Sendable {
    public let user: String
    public let resort: String
    /// True if the resort was added, false if it was removed.
    public let isFavorite: Bool

    package init(user: String, resort: String, isFavorite: Bool) {
        self.user = user
        self.resort = resort
        self.isFavorite = isFavorite
    }
}
