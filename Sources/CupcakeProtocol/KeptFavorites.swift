import CupcakeValues
import JSON

/// The name and the numbers under which one run of a program makes changes.
///
/// It is never stored. So a copy of a device's files cannot give a new change a number that the original has used, and
/// the changes that both hold keep one name and number, by which the daemon applies them once.
package struct DeviceRun: Sendable {
    package let device: String
    fileprivate var lastNumber = 0

    package init(device: String) { self.device = device }
}

/// What a device keeps of a list: the list as the daemon last gave it, and the changes that wait to be sent.
package struct KeptFavorites: Equatable, Sendable {
    package static let mostWaiting = 1000
    /// A catalog's id has at most 200 characters.
    private static let longestResortBytes = 800
    /// The ids in one request. It then fits, however they have to be escaped.
    private static let resortBytesInRequest = 8000

    private struct Waiting: Equatable, Sendable {
        let device: String
        let change: DeviceChange
    }

    private var confirmed: [String] = []
    private var position: FeedPosition?
    /// Oldest first.
    private var queue: [Waiting] = []

    package init() {}

    package var waiting: [DeviceChange] { queue.map(\.change) }

    /// The list with the waiting changes on top.
    package var resorts: [String] {
        var resorts = Set(confirmed)
        for change in waiting {
            if change.isFavorite { resorts.insert(change.resort) } else { resorts.remove(change.resort) }
        }
        return resorts.sorted()
    }

    /// A change is kept even if the list seems to be that way already, since another device may have changed it.
    package mutating func set(_ resort: String, isFavorite: Bool, in run: inout DeviceRun) throws(Refusal) {
        guard resort.utf8.count <= Self.longestResortBytes else {
            throw Refusal(faults: [FieldFault("resort", .tooLong, "is too long to be a resort's id")])
        }
        guard queue.count < Self.mostWaiting else {
            throw Refusal(limitOn: "resort", "\(Self.mostWaiting) changes are waiting already; send them first")
        }
        run.lastNumber += 1
        let change = DeviceChange(number: run.lastNumber, resort: resort, isFavorite: isFavorite)
        queue.append(Waiting(device: run.device, change: change))
    }

    /// The request for the oldest changes, or nil if none waits.
    package func nextRequest(user: String?) -> SyncFavorites? {
        guard let device = queue.first?.device else { return nil }
        var bytes = 0
        let batch = queue.prefix(SyncFavorites.mostChanges).prefix { waiting in
            defer { bytes += waiting.change.resort.utf8.count }
            return waiting.device == device && bytes < Self.resortBytesInRequest
        }
        return SyncFavorites(user: user, device: device, changes: batch.map(\.change))
    }

    package mutating func accept(_ reply: SyncFavorites.Reply, to request: SyncFavorites) {
        queue.removeAll { $0.device == request.device && $0.change.number <= reply.applied }
        accept(reply.list)
    }

    /// Two programs can share what is kept, so a reply may come after a newer one.
    package mutating func accept(_ reply: FavoritesReply) {
        if let position, position.epoch == reply.position.epoch, position.version > reply.position.version { return }
        confirmed = reply.favorites.resorts
        position = reply.position
    }
}

/// A device stores this form, so a member's meaning never changes.
extension KeptFavorites {
    package init?(json: JSON) {
        let queue = json["waiting"]?.all { entry -> Waiting? in
            var fields = Fields(entry)
            guard let device = fields.name("device"), let change = DeviceChange(&fields) else { return nil }
            return Waiting(device: device, change: change)
        }
        guard let queue, let confirmed: [String] = json.read("resorts") else { return nil }
        self.queue = queue
        self.confirmed = confirmed
        position = FeedPosition(json: json)
    }

    package func writeMembers(to writer: inout JSONWriter) {
        writer.member("resorts", confirmed)
        position?.writeMembers(to: &writer)
        writer.objects("waiting", queue) { writer, waiting in
            writer.member("device", waiting.device)
            waiting.change.writeMembers(to: &writer)
        }
    }
}
