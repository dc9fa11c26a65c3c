import CupcakeProtocol
import CupcakeValues

/// A list after an edit.
public struct Edited<List: Sendable>: Sendable {
    /// The whole list as it is now.
    public let list: List
    /// False if the list was that way already.
    public let changed: Bool
}

extension Call where Value == [Resort] {
    /// Lists the resorts in the catalog that meet the filter.
    public static func resorts(_ filter: ResortFilter = ResortFilter()) -> Call {
        Call(ListResorts(filter), value: \.resorts)
    }
}

extension Call where Value == Resort {
    /// Gets one resort from the catalog.
    public static func resort(id: String) -> Call { Call(GetResort(id: id), value: \.resort) }
}

extension Call where Value == Favorites {
    /// Gets a user's favorites, by default the caller's own.
    public static func favorites(user: String? = nil) -> Call { Call(GetFavorites(user: user), value: \.favorites) }

    /// Removes a list and its owner's name from the shop's files, for good. For staff.
    public static func eraseFavorites(user: String) -> Call { Call(EraseFavorites(user: user), value: \.favorites) }
}

extension Call where Value == Edited<Favorites> {
    /// Adds a resort to a user's favorites, by default the caller's own.
    public static func addFavorite(_ resortID: String, user: String? = nil) -> Call {
        edit(AddFavorite(user: user, resort: resortID))
    }

    /// Removes a resort from a user's favorites, by default the caller's own.
    public static func removeFavorite(_ resortID: String, user: String? = nil) -> Call {
        edit(RemoveFavorite(user: user, resort: resortID))
    }

    private static func edit(_ edit: FavoritesEdit<some OperationVariant>) -> Call {
        Call(edit) { Edited(list: $0.favorites, changed: $0.changed == true) }
    }
}

extension Call where Value == [Sandwich] {
    /// Gets the sandwich board.
    public static var sandwiches: Call { Call(GetSandwiches(), value: \.sandwiches) }
}

extension Call where Value == Edited<[Sandwich]> {
    /// Replaces the sandwich with that id, or adds it last. For staff.
    public static func put(_ sandwich: Sandwich) -> Call { edit(PutSandwich(sandwich)) }

    /// Puts a sandwich before another, or last if `before` is nil. For staff.
    public static func moveSandwich(_ id: String, before: String?) -> Call {
        edit(MoveSandwich(id: id, before: before))
    }

    /// Takes a sandwich off the board. For staff.
    public static func removeSandwich(_ id: String) -> Call { edit(RemoveSandwich(id: id)) }

    private static func edit(_ edit: some SandwichEdit) -> Call {
        Call(edit) { Edited(list: $0.sandwiches, changed: $0.changed == true) }
    }
}
