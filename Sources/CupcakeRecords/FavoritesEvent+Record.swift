import CupcakeCore
import JSON

extension FavoritesEvent {
    enum Name: String {
        case favorite, favoritesSynced, erasedList, favoriteErased, syncErased
    }

    init?(record: JSON, named name: Name) {
        switch name {
        case .favorite:
            guard let change = record["change"].flatMap(FavoriteChange.init(json:)) else { return nil }
            self = .changed(change, mark: DeviceMark(record: record))
        case .favoritesSynced:
            guard let user = record["user"]?.string, let mark = DeviceMark(record: record) else { return nil }
            self = .synced(user: user, mark: mark)
        case .erasedList:
            guard let hash: Token = record.read("list"), let id: Token = record.read("erasure") else { return nil }
            self = .erased(ListErasure(list: ListKey(hash: hash), id: id))
        case .favoriteErased: self = .blankChange
        case .syncErased: self = .blankSync
        }
    }

    func writeRecord(to writer: inout JSONWriter) {
        switch self {
        case .changed(let change, let mark):
            writer.event(Name.favorite)
            writer.object("change", change.writeMembers)
            mark?.writeMembers(to: &writer)
        case .synced(let user, let mark):
            writer.event(Name.favoritesSynced)
            writer.member("user", user)
            mark.writeMembers(to: &writer)
        case .erased(let erasure):
            writer.event(Name.erasedList)
            writer.member("list", erasure.list.hash)
            writer.member("erasure", erasure.id)
        case .blankChange: writer.event(Name.favoriteErased)
        case .blankSync: writer.event(Name.syncErased)
        }
    }
}

extension DeviceMark {
    fileprivate init?(record: JSON) {
        guard let device: Token = record.read("device"), let applied = record["applied"]?.int else { return nil }
        self.init(device: device, applied: applied)
    }

    fileprivate func writeMembers(to writer: inout JSONWriter) {
        writer.member("device", device)
        writer.member("applied", applied)
    }
}
