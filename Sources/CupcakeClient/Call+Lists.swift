import CupcakeCore
import CupcakeProtocol
import JSON

/// A list after an edit.
public struct Edited<List: Sendable>: Sendable {
    public let list: List
    /// False if the list was that way already.
    public let changed: Bool
}

extension Call {
    fileprivate var edited: Call<Edited<Value>> { map { Edited(list: $0, changed: $1["changed"]?.bool == true) } }
}

extension Call where Value == [Resort] {
    public static func resorts(_ filter: ResortFilter = ResortFilter()) -> Call {
        Call(.resortsList) {
            $0.member("search", filter.search)
            $0.member("country", filter.country)
            $0.member("size", filter.size)
            $0.member("price", filter.price)
            $0.member("facility", filter.facility)
            $0.member("sort", filter.sort.rawValue)
        } decode: {
            $0["resorts"]?.all(Call<Resort>.read)
        }
    }
}

extension Call where Value == Resort {
    public static func resort(id: String) -> Call {
        Call(.resortsGet, arguments: { $0.member("resort", id) }, decode: { $0["resort"].flatMap(read) })
    }

    fileprivate static func read(_ json: JSON) -> Resort? {
        var fields = Fields(json)
        let resort = Resort(&fields)
        return fields.faults.isEmpty ? resort : nil
    }
}

/// With no user, these are about the caller's own list.
extension Call where Value == Favorites {
    public static func favorites(user: String? = nil) -> Call { list(.favoritesGet, user: user, resort: nil) }

    fileprivate static func list(_ operation: Operation, user: String?, resort: String?) -> Call {
        Call(operation) {
            $0.member("user", user)
            $0.member("resort", resort)
        } decode: { json in
            guard let user = json["user"]?.string, let resorts = json["resorts"]?.all(\.string) else { return nil }
            return Favorites(user: user, resorts: resorts)
        }
    }
}

extension Call where Value == Edited<Favorites> {
    public static func addFavorite(_ resortID: String, user: String? = nil) -> Call {
        Call<Favorites>.list(.favoritesAdd, user: user, resort: resortID).edited
    }

    public static func removeFavorite(_ resortID: String, user: String? = nil) -> Call {
        Call<Favorites>.list(.favoritesRemove, user: user, resort: resortID).edited
    }
}

extension Call where Value == [Sandwich] {
    public static var sandwiches: Call { board(.sandwichesGet) { _ in } }

    fileprivate static func board(_ operation: Operation, _ arguments: @escaping @Sendable (inout JSONWriter) -> Void)
        -> Call
    {
        Call(operation, arguments: arguments) { $0["sandwiches"]?.all(Sandwich.init(json:)) }
    }
}

extension Call where Value == Edited<[Sandwich]> {
    /// Replaces the sandwich with that id, or adds it last.
    public static func put(_ sandwich: Sandwich) -> Call {
        Call<[Sandwich]>.board(.sandwichesPut) { $0.object("sandwich", sandwich.writeMembers) }.edited
    }

    /// With nothing to stand before, it goes last.
    public static func moveSandwich(_ id: String, before: String?) -> Call {
        Call<[Sandwich]>.board(.sandwichesMove) {
            $0.member("sandwich", id)
            $0.member("before", before)
        }.edited
    }

    public static func removeSandwich(_ id: String) -> Call {
        Call<[Sandwich]>.board(.sandwichesRemove) { $0.member("sandwich", id) }.edited
    }
}
