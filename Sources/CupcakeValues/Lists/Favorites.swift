import JSON

/// One user's favorite resorts.
public struct Favorites: Equatable, Sendable {
    /// Whose list it is.
    public let user: String
    /// Resort ids, sorted.
    public private(set) var resorts: [String]

    package init(user: String, resorts: [String] = []) {
        self.user = user
        self.resorts = resorts
    }

    /// Adds or removes the change's resort, as the daemon did.
    public mutating func apply(_ change: FavoriteChange) {
        resorts.removeAll { $0 == change.resort }
        guard change.isFavorite else { return }
        resorts.insert(change.resort, at: resorts.firstIndex { $0 > change.resort } ?? resorts.count)
    }
}

/// A resort that was added to a list, or removed from it.
public struct FavoriteChange: Equatable, Sendable {
    /// Whose list it is.
    public let user: String
    /// The resort's id.
    public let resort: String
    /// True if the resort was added, false if it was removed.
    public let isFavorite: Bool

    package init(user: String, resort: String, isFavorite: Bool) {
        self.user = user
        self.resort = resort
        self.isFavorite = isFavorite
    }
}

/// A change has the same members on the feed and in its record.
extension FavoriteChange {
    package init?(json: JSON) {
        guard let user = json["user"]?.string, let resort = json["resort"]?.string, let event = json["event"]?.string,
            event == "added" || event == "removed"
        else { return nil }
        self.init(user: user, resort: resort, isFavorite: event == "added")
    }

    package func writeMembers(to writer: inout JSONWriter) {
        writer.member("event", isFavorite ? "added" : "removed")
        writer.member("user", user)
        writer.member("resort", resort)
    }
}
