import CupcakeCore
import CupcakeProtocol

extension GetFavorites: HandledOperation {
    func handle(in context: RequestContext<Self>) -> Answer<Reply> {
        context.list(of: user ?? context.caller.user, changed: nil)
    }
}

extension FavoritesEdit: HandledOperation {
    func handle(in context: RequestContext<Self>) throws(Refusal) -> Answer<Reply> {
        let asked = FavoriteChange(
            user: user ?? context.caller.user, resort: resort, isFavorite: Self.name == .favoritesAdd)
        let change = try context.shop.favorites.decide(asked, catalog: context.shop.catalog)
        try context.commit(change.map(Event.favorite))
        return context.list(of: asked.user, changed: change != nil)
    }
}

extension RequestContext where Asked.Reply == FavoritesReply {
    fileprivate func list(of user: String, changed: Bool?) -> Answer<FavoritesReply> {
        // The reply spells the name as the request did, which may encode its accents otherwise than the stored one.
        let list = Favorites(user: user, resorts: shop.favorites[user].resorts)
        return .reply(FavoritesReply(list, changed: changed, position: position(of: .favorites(user: user))))
    }
}
