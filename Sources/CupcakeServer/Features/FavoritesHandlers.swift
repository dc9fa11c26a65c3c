import CupcakeCore
import CupcakeProtocol

extension GetFavorites: HandledOperation {
    func handle(in context: RequestContext<Self>) -> Answer<Reply> {
        .reply(context.list(of: user ?? context.caller.user))
    }
}

extension FavoritesEdit: HandledOperation {
    func handle(in context: RequestContext<Self>) throws(Refusal) -> Answer<Reply> {
        let asked = FavoriteChange(
            user: user ?? context.caller.user, resort: resort, isFavorite: Self.name == .favoritesAdd)
        let change = try context.shop.favorites.decide(asked) { id throws(Refusal) in
            try context.shop.catalog.resort(withID: id).id
        }
        try context.commit(change.map { .favorite(.changed($0)) })
        return .reply(context.list(of: asked.user, changed: change != nil))
    }
}

extension SyncFavorites: HandledOperation {
    func handle(in context: RequestContext<Self>) throws(Refusal) -> Answer<Reply> {
        let (user, device) = (user ?? context.caller.user, Token(hashOfName: device))
        var applied: Int { context.shop.favorites.applied(from: device, onListOf: user) }
        let fresh = changes.drop { [applied] in $0.number <= applied }
        if !fresh.isEmpty { try context.shop.favorites.requireRoom(forListOf: user) }

        var refused: [RefusedChange] = []
        for change in fresh {
            var effect: FavoriteChange?
            do { effect = try decide(change, onListOf: user, in: context.shop) } catch {
                refused.append(RefusedChange(change, refusal: error))
            }
            let mark = DeviceMark(device: device, applied: change.number)
            if let effect {
                try context.commit(.favorite(.changed(effect, mark: mark)))
            } else if change == fresh.last {
                try context.commit(.favorite(.synced(user: user, mark: mark)))
            }
        }
        return .reply(Reply(context.list(of: user), applied: applied, refused: refused))
    }

    /// An unknown resort gets no suggestions, which would cost too much for a request full of them.
    private func decide(_ change: DeviceChange, onListOf user: String, in shop: Shop) throws(Refusal)
        -> FavoriteChange?
    {
        let asked = FavoriteChange(user: user, resort: change.resort, isFavorite: change.isFavorite)
        return try shop.favorites.decide(asked) { id throws(Refusal) in
            if let resort = shop.catalog[id: id] { return resort.id }
            throw Refusal(.notFound, "there is no resort \"\(Text.excerpt(id))\"")
        }
    }
}

extension EraseFavorites: HandledOperation {
    /// An empty list is erased too, since the journal or a backup may still have what was once on it.
    func handle(in context: RequestContext<Self>) throws(Refusal) -> Answer<Reply> {
        let key = ListKey(user: user)
        let standing = context.shop.favorites.standingErasure(of: key)
        let erasure = standing ?? ListErasure(list: key, id: context.engine.newToken())
        if standing == nil { try context.commit(.favorite(.erased(erasure))) }
        return context.afterSync {
            context.later { report in
                context.features.eraser.whenDone(with: .list(erasure), then: report)
            } then: { isErased throws(Refusal) in
                guard isErased else { throw CommitLoop.unavailable }
                return .reply(context.list(of: user))
            }
        }
    }
}

extension RequestContext {
    fileprivate func list(of user: String, changed: Bool? = nil) -> FavoritesReply {
        // The reply spells the name as the request did, which may encode its accents otherwise than the stored one.
        let list = Favorites(user: user, resorts: shop.favorites.resorts(of: user))
        return FavoritesReply(list, changed: changed, position: position(of: .favorites(user: user)))
    }
}
