import CupcakeCore
import JSON

@testable import CupcakeServer
@testable import TestSupport

/// The only one to use the editor: renames the shop, changes a price, adds pictures and reads the history.
final class Owner: Actor {
    override func think() {
        switch dice.below(5) {
        case 0: addPicture()
        case 1: ask(#"{"op":"settings.history"}"#, then: model.observe(history:))
        default: change("")
        }
    }

    private func addPicture() {
        // In base64, the first four characters are the start of a JPEG file.
        let data = "/9j/\(dice.token())"
        ask(#"{"op":"images.put","data":"\#(data)"}"#) { [unowned self] reply in
            let id = reply["image"]?.string ?? ""
            model.pictures[id] = data
            change(#","logo":"\#(id)""#)
        }
    }

    /// The file may change in between, and so may make either the change or its retry a conflict.
    private func change(_ more: String) {
        ask(#"{"op":"settings.get"}"#) { [unowned self, floor = model.shopName.floor] reply in
            try model.shopName.observe(Model.value(in: reply), askedAtFloor: floor)
            let (name, revision) = ("Shop \(dice.next())", reply["revision"]?.int ?? 0)
            let changes = #"{"shop":{"name":"\#(name)"\#(more)},"menu":{"frostingCents":\#(dice.below(200))}}"#
            let request = #"{"op":"settings.set","revision":\#(revision),"key":"\#(name)","changes":\#(changes)}"#
            model.shopName.propose([name])
            ask(request, expecting: "conflict") { [model] reply in
                guard reply.code == "ok" else { return }
                try demand(reply["revision"]?.int == revision + 1, "\(request) gave \(reply.text)")
                model.shopName.confirm()
                model.counts[.patches, default: 0] += 1
            }
        }
    }
}

/// One machine's settings file, in which the administrator edits a key that nobody else does.
final class SettingsFile {
    /// Whether the daemon could not read its memory of the file at a start. It then lets the journal win, and says so.
    var mayBeOverruled = false
    private let key: String
    private var edition = 0

    init(editing key: String) { self.key = key }

    var members: String { members(adding: "") }

    private func members(adding more: String) -> String {
        Model.settings.replacing(#""shop":{"#, with: #""shop":{"\#(key)":"Edition \#(edition)",\#(more)"#)
    }

    /// Edits the file if the daemon has done with its last edit, and returns whether it has.
    func edit(beside rig: Rig) -> Bool {
        let keeper = rig.engine.features.settings
        guard rig.engine.store.health.writeFailure == nil, !keeper.isStoring(in: rig.engine),
            keeper.memoryFailure == nil
        else { return false }
        edition += 1
        mayBeOverruled = false
        return true
    }

    func reload(_ rig: Rig, adding more: String = "") throws {
        var settings = rig.engine.settings
        settings.shopSections = try Rig.settings(members(adding: more)).shopSections
        try rig.engine.adopt(settings)
    }

    /// A file that would undo the owner's change is refused whole.
    func tryToUndoTheOwner(on rig: Rig) throws {
        let before = rig.engine.features.settings.document
        guard before[["shop", "name"]] != nil else { return }
        do {
            try reload(rig, adding: #""name":"From the file","#)
            throw Violation(description: "a file that undoes the owner's change was taken")
        } catch is Refusal {
            try demand(rig.engine.features.settings.document == before, "a file that was refused changed the settings")
        }
    }

    /// Without a cluster, whatever the file says is in force.
    func audit(_ rig: Rig) throws {
        let value = try rig.ask(#"{"op":"settings.get"}"#)["settings"]?["shop"].map { JSONTree($0)[[key]]?.bytes }
        let isOverruled = mayBeOverruled && rig.engine.status.problems.contains { $0.contains("shop.\(key)") }
        try demand(
            value == Array("\"Edition \(edition)\"".utf8) || isOverruled,
            "edition \(edition) of the file is not in force")
    }
}
