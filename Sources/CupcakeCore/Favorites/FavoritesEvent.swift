import Archive

/// A change to the lists of favorites.
package enum FavoritesEvent: Sendable {
    /// A change that a device sent has that device's mark, so that neither can be stored without the other.
    case changed(FavoriteChange, mark: DeviceMark? = nil)
    /// A device's last changes left the list as it was.
    case synced(user: String, mark: DeviceMark)
    case erased(ListErasure)
    /// What erasing a list leaves of `changed`, and of `synced`.
    case blankChange, blankSync
}

/// How far one device's changes to a list have been applied.
package struct DeviceMark: Sendable {
    /// The hash of the device's name.
    package let device: Token
    package let applied: Int

    package init(device: Token, applied: Int) {
        self.device = device
        self.applied = applied
    }
}

/// The hash of a list's name. It finds the list's records in any journal, after the name itself has been erased.
package struct ListKey: Archivable, BitwiseCopyable, Hashable, Sendable {
    package let hash: Token

    package init(hash: Token) { self.hash = hash }

    package init(user: String) { hash = Token(hashOfName: user) }
}

/// One erasure of a list. It covers the records that stand before its own, and all of them in a journal that lacks its
/// own. So a list that is made later under the same name is never taken for the erased one.
package struct ListErasure: Archivable, BitwiseCopyable, Hashable, Sendable {
    package let list: ListKey
    /// Tells it from other erasures of the same name.
    package let id: Token

    package init(list: ListKey, id: Token) {
        self.list = list
        self.id = id
    }
}

extension Event {
    /// The owner of the list that it names.
    package var listOwner: String? {
        switch self {
        case .favorite(.changed(let change, _)): change.user
        case .favorite(.synced(let user, _)): user
        case .consumer(.putAside(let stuck)): stuck.event.user
        default: nil
        }
    }
}

extension StuckEvent {
    /// What is left of a stuck event of a list that has been erased. Its reason goes too, since that may quote the event.
    package func withoutList() -> StuckEvent {
        let blank = EventRecord(.favorite(.blankChange), stamp: event.at.map(Stamp.nameless))
        var stuck = self
        stuck.event = blank.published(at: event.cursor) ?? ShopEvent(.favoriteErased)
        stuck.reason = "erased"
        return stuck
    }
}

extension Stamp {
    /// The stamp of an erased list's record. Whoever changed a list is usually its owner.
    static func nameless(at time: Timestamp) -> Stamp { Stamp(at: time, by: "") }
}
