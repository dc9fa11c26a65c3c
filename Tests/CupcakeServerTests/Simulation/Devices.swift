import CupcakeCore
import CupcakeProtocol
import CupcakeRecords
import JSON
import Journal

@testable import CupcakeServer
@testable import TestSupport

/// The list that the devices share, every change that any of them has made to it, and their backups.
final class SharedList {
    static let user = "skier"
    static let resorts = ["les-arcs", "snowbird", "la-plagne", "deer-valley"]
    static let unknownResort = "nowhere"

    /// Acts as if a device stored its name and numbers with its list, so that a copy has them too.
    var storesRuns = false
    var backups: [(file: [UInt8], run: DeviceRun)] = []
    /// By the hash of a device's name, the changes that were made under it.
    var made: [Token: [DeviceChange]] = [:]

    /// Works the list out from the devices' changes, taken in the order in which the journal shows them to have arrived.
    /// The journal must have just the changes that this gives, and the daemon just this list.
    func audit(_ rig: Rig) throws -> [String] {
        var unapplied = made
        var list = Favorites(user: Self.user)
        for (mark, stored) in try Self.arrivals(in: rig) {
            let arrived = unapplied[mark.device, default: []].filter { $0.number <= mark.applied }
            try demand(!arrived.isEmpty, "change \(mark.applied) of a device was applied twice")
            unapplied[mark.device]?.removeAll { $0.number <= mark.applied }
            var effects: [FavoriteChange] = []
            for change in arrived where change.resort != Self.unknownResort {
                guard list.resorts.contains(change.resort) != change.isFavorite else { continue }
                effects.append(FavoriteChange(user: Self.user, resort: change.resort, isFavorite: change.isFavorite))
                list.apply(effects[effects.count - 1])
            }
            try demand(effects == (stored.map { [$0] } ?? []), "\(arrived) were stored as \(stored as Any)")
        }
        try demand(unapplied.values.allSatisfy(\.isEmpty), "changes were lost: \(Array(unapplied.values.joined()))")
        let held = Model.value(in: try rig.ask(#"{"op":"favorites.get","user":"\#(Self.user)"}"#))
        try demand(held == list.resorts, "the daemon has \(held), but the changes give \(list.resorts)")
        return held
    }

    private static func arrivals(in rig: Rig) throws -> [(DeviceMark, FavoriteChange?)] {
        var arrivals: [(DeviceMark, FavoriteChange?)] = []
        try rig.engine.store.disk.forEachJournalPiece { piece in
            switch piece.content?.event {
            case .favorite(.changed(let change, let mark?)) where change.user == user: arrivals.append((mark, change))
            case .favorite(.synced(user, let mark)): arrivals.append((mark, nil))
            default: break
            }
        }
        return arrivals
    }
}

/// A phone with the library's own record of a list. It goes offline, crashes, and is restored from its own backup or
/// from another's.
final class Device: Actor {
    private var file = JSONWriter.object(KeptFavorites().writeMembers)
    private lazy var run = newRun()
    private var isOffline = false

    var kept: KeptFavorites {
        get { (try? JSON(parsing: file)).flatMap(KeptFavorites.init(json:)) ?? KeptFavorites() }
        set { file = JSONWriter.object(newValue.writeMembers) }
    }

    /// Does what its owner does, even while a request is under way. Returns whether the device has a signal.
    func live() -> Bool {
        let list = model.sharedList
        for _ in 0..<dice.below(3) { change(dice.pick(SharedList.resorts + [SharedList.unknownResort])) }
        if dice.one(in: 3) { list.backups.append((file, run)) }
        if dice.one(in: 4) { isOffline.toggle() }
        if dice.one(in: 6) {
            (request, awaiting) = (nil, nil)
            if !list.storesRuns { run = newRun() }
        }
        return !isOffline
    }

    override func think() {
        // A restore would destroy the changes that only this device has, and no design could save those.
        if kept.waiting.isEmpty, !model.sharedList.backups.isEmpty, dice.one(in: 2) {
            let backup = dice.pick(model.sharedList.backups)
            file = backup.file
            run = model.sharedList.storesRuns ? backup.run : newRun()
        }
        sync()
    }

    func sync() {
        guard let sent = kept.nextRequest(user: SharedList.user) else {
            return ask(#"{"op":"favorites.get","user":"\#(SharedList.user)"}"#) { [unowned self] in
                if let reply = FavoritesReply(json: $0) { kept.accept(reply) }
            }
        }
        let text = JSONWriter.object { writer in
            writer.member("op", SyncFavorites.name.rawValue)
            sent.writeArguments(to: &writer)
        }
        ask(String(decoding: text, as: UTF8.self)) { [unowned self] json in
            guard let reply = SyncFavorites.Reply(json: json) else { throw Violation(description: json.text) }
            try demand(reply.refused.allSatisfy { $0.change.resort == SharedList.unknownResort }, json.text)
            kept.accept(reply, to: sent)
        }
    }

    private func change(_ resort: String) {
        try? kept.set(resort, isFavorite: dice.one(in: 2), in: &run)
        guard let change = kept.waiting.last else { return }
        model.sharedList.made[Token(hashOfName: run.device), default: []].append(change)
    }

    private func newRun() -> DeviceRun { DeviceRun(device: "\(dice.token())") }
}

/// Makes lists under new names, and erases each of them.
final class Forgetter: Actor {
    static let prefix = "Gone"
    private var user: String?

    override func think() {
        guard let user, dice.one(in: 2) else {
            let user = user ?? "\(Self.prefix) \(dice.next())"
            self.user = user
            let changes = #"[{"n":1,"resort":"snowbird","favorite":true},{"n":2,"resort":"snowbird","favorite":true}]"#
            return ask(#"{"op":"favorites.sync","user":"\#(user)","device":"\#(dice.next())","changes":\#(changes)}"#)
        }
        self.user = nil
        ask(#"{"op":"favorites.erase","user":"\#(user)"}"#) { [model] _ in model.forgotten.append(user) }
    }
}
