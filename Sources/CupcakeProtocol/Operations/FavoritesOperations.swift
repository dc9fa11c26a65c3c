import CupcakeValues
import JSON

/// With no `user`, an operation is about the caller's own list.
func needs(of caller: String, toUseListOf user: String?) -> FurtherNeeds {
    FurtherNeeds(
        [.actForCustomers: user ?? caller != caller], refusal: "only staff may use another's list; leave user out")
}

package struct GetFavorites: Operation {
    package typealias Reply = FavoritesReply

    package static let name = OperationName.favoritesGet
    package static let permission = Permission.browse
    package static let workload = Workload.read

    package let user: String?

    package init(user: String?) { self.user = user }

    package init?(_ reader: inout RequestReader) { user = reader.fields.name("user") }

    package func furtherNeeds(of caller: String) -> FurtherNeeds? {
        needs(of: caller, toUseListOf: user)
    }

    package func writeArguments(to writer: inout JSONWriter) { writer.member("user", user) }
}

package typealias AddFavorite = FavoritesEdit<AddingFavorite>
package typealias RemoveFavorite = FavoritesEdit<RemovingFavorite>

package enum AddingFavorite: OperationVariant { package static let name = OperationName.favoritesAdd }
package enum RemovingFavorite: OperationVariant { package static let name = OperationName.favoritesRemove }

package struct FavoritesEdit<Variant: OperationVariant>: Operation {
    package typealias Reply = FavoritesReply

    package static var name: OperationName { Variant.name }
    package static var permission: Permission { .browse }
    package static var workload: Workload { .change }

    package let user: String?
    package let resort: String

    package init(user: String?, resort: String) {
        self.user = user
        self.resort = resort
    }

    package init?(_ reader: inout RequestReader) {
        let user = reader.fields.name("user")
        guard let resort: String = reader.fields.required("resort") else { return nil }
        self.init(user: user, resort: resort)
    }

    package func furtherNeeds(of caller: String) -> FurtherNeeds? {
        needs(of: caller, toUseListOf: user)
    }

    package func writeArguments(to writer: inout JSONWriter) {
        writer.member("user", user)
        writer.member("resort", resort)
    }
}

/// Removes a list and its owner's name from every file.
package struct EraseFavorites: Operation {
    package typealias Reply = FavoritesReply

    package static let name = OperationName.favoritesErase
    package static let permission = Permission.erase
    package static let workload = Workload.slowChange

    /// It has no default, since an erasure cannot be undone.
    package let user: String

    package init(user: String) { self.user = user }

    package init?(_ reader: inout RequestReader) {
        guard let user = reader.fields.name("user", required: true) else { return nil }
        self.user = user
    }

    package func writeArguments(to writer: inout JSONWriter) { writer.member("user", user) }
}

package struct FavoritesReply: ReplyBody {
    package let favorites: Favorites
    /// For an edit, whether it changed the list.
    package let changed: Bool?
    package let position: FeedPosition

    package init(_ favorites: Favorites, changed: Bool?, position: FeedPosition) {
        self.favorites = favorites
        self.changed = changed
        self.position = position
    }

    package init?(json: JSON) {
        guard let user = json["user"]?.string, let resorts: [String] = json.read("resorts"),
            let position = FeedPosition(json: json)
        else { return nil }
        self.init(Favorites(user: user, resorts: resorts), changed: json["changed"]?.bool, position: position)
    }

    package func writeMembers(to writer: inout JSONWriter) {
        writer.member("user", favorites.user)
        writer.member("resorts", favorites.resorts)
        writer.member("changed", changed)
        position.writeMembers(to: &writer)
    }
}
