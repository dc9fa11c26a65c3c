import CupcakeValues
import JSON

/// Sends the changes that a device has made to a list. Those that the daemon has had before are passed over.
package struct SyncFavorites: Operation {
    package static let name = OperationName.favoritesSync
    package static let permission = Permission.browse
    package static let workload = Workload.change
    package static let mostChanges = 100

    package let user: String?
    package let device: String
    /// With rising numbers.
    package let changes: [DeviceChange]

    package init(user: String?, device: String, changes: [DeviceChange]) {
        self.user = user
        self.device = device
        self.changes = changes
    }

    package init?(_ reader: inout RequestReader) {
        let user = reader.fields.name("user")
        let device = reader.fields.name("device", required: true)
        guard let changes = Self.readChanges(from: &reader.fields), let device else { return nil }
        self.init(user: user, device: device, changes: changes)
    }

    private static func readChanges(from fields: inout Fields) -> [DeviceChange]? {
        guard let list = fields.raw("changes") else {
            fields.fault("changes", .required, "is required: a list of changes, each with n, resort and favorite")
            return nil
        }
        guard list.array?.count ?? 0 <= mostChanges else {
            fields.fault("changes", .limitReached, "has more than \(mostChanges) changes; send the rest afterwards")
            return nil
        }
        var last = 0
        return fields.objects(list, at: "changes") { fields in
            let change = DeviceChange(&fields)
            fields.refuseUnusedMembers()
            guard let change else { return nil }
            if change.number <= last { fields.fault("n", .outOfRange, "must be above \(last), the n before it") }
            last = change.number
            return change
        }
    }

    package func furtherNeeds(of caller: String) -> FurtherNeeds? { needs(of: caller, toUseListOf: user) }

    package func writeArguments(to writer: inout JSONWriter) {
        writer.member("user", user)
        writer.member("device", device)
        writer.objects("changes", changes) { $1.writeMembers(to: &$0) }
    }

    package struct Reply: ReplyBody {
        package let list: FavoritesReply
        /// The highest number that the daemon has had from this device.
        package let applied: Int
        package let refused: [RefusedChange]

        package init(_ list: FavoritesReply, applied: Int, refused: [RefusedChange]) {
            self.list = list
            self.applied = applied
            self.refused = refused
        }

        package init?(json: JSON) {
            guard let list = FavoritesReply(json: json), let applied = json["applied"]?.int else { return nil }
            self.init(list, applied: applied, refused: json["refused"]?.all(RefusedChange.init(json:)) ?? [])
        }

        package func writeMembers(to writer: inout JSONWriter) {
            list.writeMembers(to: &writer)
            writer.member("applied", applied)
            if !refused.isEmpty { writer.objects("refused", refused) { $1.writeMembers(to: &$0) } }
        }
    }
}

extension DeviceChange {
    /// JavaScript's numbers are exact up to this one.
    private static let highestNumber = 1 << 53 - 1

    init?(_ fields: inout Fields) {
        let number = fields.number("n", in: 1...Self.highestNumber, required: true)
        let resort: String? = fields.required("resort")
        let isFavorite: Bool? = fields.required("favorite")
        guard let number, let resort, let isFavorite else { return nil }
        self.init(number: number, resort: resort, isFavorite: isFavorite)
    }

    package func writeMembers(to writer: inout JSONWriter) {
        writer.member("n", number)
        writer.member("resort", resort)
        writer.member("favorite", isFavorite)
    }
}

extension RefusedChange {
    fileprivate init?(json: JSON) {
        var fields = Fields(json)
        guard let change = DeviceChange(&fields), let refusal = json["error"].flatMap(Refusal.init(json:)) else {
            return nil
        }
        self.init(change, refusal: refusal)
    }

    package func writeMembers(to writer: inout JSONWriter) {
        change.writeMembers(to: &writer)
        writer.object("error", refusal.writeMembers)
    }
}
