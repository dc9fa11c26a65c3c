import CupcakeCore
import CupcakeProtocol
import JSON
import Journal
import Posix

/// Keeps the shop's menu and rules in line with the settings in the journal, and brings the file's changes into those.
final class SettingsKeeper: Feature {
    private(set) var inForce = ShopSettings()
    /// The same, as a file would have them.
    private(set) var document = JSONTree.empty
    private var textInForce: [UInt8]?
    /// What this machine cannot use of them, such as a time zone that it does not know.
    private var faults: [FieldFault] = []

    /// What the file has made of the settings, until that is synced. It is in force meanwhile, so that a full disk cannot
    /// make the shop sell at other prices than its file's.
    private var unstored: SettingsRevision?
    /// A cluster's node holds its file back from its start until it knows whether it leads.
    private var heldFile: JSONTree?
    private var knowsRole = false
    private let disk: any Disk
    private var memory: FileMemory?
    private var isMemoryStale = false
    private var isSavingMemory = false
    /// Until the memory is saved, a restart would take the file's last change for the editor's.
    private(set) var memoryFailure: (error: SystemError, atMilliseconds: Int)?
    private static let millisecondsBeforeSavingAgain = 60_000

    init(disk: any Disk) {
        self.disk = disk
        memory = FileMemory(on: disk)
    }

    /// Whether a change to the file, or the memory of it, is on its way to the disk.
    func isStoring(in engine: Engine) -> Bool {
        engine.store.health.writeFailure == nil && (unstored != nil || isSavingMemory || needsSaving(in: engine))
    }

    var warnings: [Warning] {
        (memory?.disregarded ?? []).prefix(20).map {
            Warning(field: $0.joined(separator: "."), message: "is not in force as this file has it; \(Self.remedy)")
        }
    }

    var problems: [String] {
        let keys = Text.list((memory?.disregarded ?? []).map { $0.joined(separator: ".") })
        return (keys.isEmpty ? [] : ["the settings file differs from the shop's settings at \(keys); \(Self.remedy)"])
            + faults.prefix(5).map { "this machine cannot use all of the shop's settings: \($0)" }
            + (memoryFailure.map { ["the settings file cannot be remembered: \($0.error)"] } ?? [])
    }

    private static let remedy =
        "the journal's settings win after a restore, on a standby and with a file that is new here, so make the change "
        + "in the editor, or take it out of the file"

    // MARK: Changes

    /// The revision that would follow the present one with this document, or a refusal that names each fault.
    func revision(with next: JSONTree, in shop: Shop) throws(Refusal) -> (SettingsRevision, ShopSettings) {
        var revision = SettingsRevision()
        (revision.number, revision.text) = (shop.settings.number + 1, next.bytes)
        let (settings, faults) = ShopSettings.read(revision.text)
        guard faults.isEmpty else { throw Refusal(faults: faults) }
        // Apps order a flavor by its index. The built-in menu's names are not kept, so that it can always be replaced.
        let former = shop.orders.lastNumber == 0 ? [] : (unstored ?? shop.settings).flavorNames
        try settings.menu.checkIndexes(against: former)
        let isBuiltIn = next[["menu", "flavors"]] == nil || settings.menu.flavors == Menu().flavors
        let names = isBuiltIn ? [] : settings.menu.flavors.map(\.name)
        revision.flavorNames = names + former.dropFirst(names.count)
        return (revision, settings)
    }

    /// Call it after committing a revision that a caller asked for.
    func didCommit(in engine: Engine) {
        let before = document
        follow(in: engine)
        editMemory { $0.forget(document.differences(from: before)) }
    }

    /// Applies what the file has changed since it was last read.
    func take(file: JSONTree, in engine: Engine) throws(Refusal) {
        if textInForce == nil, engine.leadership == nil { dropMemory(ifOlderThan: engine.shop.settings) }
        follow(in: engine)
        guard engine.leadership == nil || knowsRole else { return heldFile = file }
        guard engine.isLeading else { return disregard(file) }
        var (next, updated) = (file, FileMemory(file: file))
        if engine.shop.settings.number > 0 || unstored != nil {
            updated = memory ?? FileMemory(file: file, overruledBy: document)
            next = try updated.apply(file, to: document)
        }
        if !next.differences(from: document).isEmpty {
            unstored = try revision(with: next, in: engine.shop).0
            unstored?.isFromFile = true
        }
        remember(updated)
        follow(in: engine)
        storeIfDue(in: engine)
    }

    private func disregard(_ file: JSONTree) {
        var updated = memory ?? FileMemory(file: file, overruledBy: document)
        updated.disregard(file, beside: document)
        remember(updated)
    }

    /// Makes the journal's latest settings those in force, unless the file's are still to be stored.
    private func follow(in engine: Engine) {
        let text = (unstored ?? engine.shop.settings).text
        guard exchange(&textInForce, with: text) != text else { return }
        let formerZone = inForce.presentation.timeZone
        (inForce, faults) = ShopSettings.read(text)
        document = (try? JSON(parsing: text)).map { JSONTree($0) } ?? .empty
        (engine.shop.stock.menu, engine.shop.rules) = (inForce.menu, inForce.rules)
        (engine.shop.presentation, engine.spellings) = (inForce.presentation, inForce.spellings)
        if inForce.presentation.timeZone != formerZone {
            engine.host?.useTimeZone(named: inForce.presentation.timeZone)
        }
        editMemory { $0.forgetKeys(agreeingWith: document) }
    }

    /// Whether the journal has the settings that are in force, synced or not, with none of the file's still to be synced.
    func isSettled(in engine: Engine) -> Bool {
        guard let revision = unstored else { return true }
        let isSynced = !engine.commitLoop.unsyncedEffects.contains { $0.settings != nil }
        if isSynced, engine.shop.settings.text == revision.text { unstored = nil }
        return unstored == nil
    }

    private func storeIfDue(in engine: Engine) {
        guard var revision = unstored, engine.shop.settings.text != revision.text, engine.commitLoop.mayWriteUnasked
        else { return }
        revision.number = engine.shop.settings.number + 1
        engine.commitUnasked(.settings(.changed(revision)))
    }

    // MARK: The memory of the file

    /// A crash between storing a file's change and remembering that file leaves the memory of an earlier one.
    private func dropMemory(ifOlderThan latest: SettingsRevision) {
        if latest.isFromFile, let revision = memory?.revision, revision < latest.number { memory = nil }
    }

    private func remember(_ updated: FileMemory) {
        var updated = updated
        updated.forgetKeys(agreeingWith: document)
        isMemoryStale = isMemoryStale || updated != memory
        memory = updated
    }

    private func editMemory(_ edit: (inout FileMemory) -> Void) {
        guard var edited = memory else { return }
        edit(&edited)
        isMemoryStale = isMemoryStale || edited != memory
        memory = edited
    }

    /// The memory is written after the journal, so that it never has a change that the journal lacks.
    private func needsSaving(in engine: Engine) -> Bool {
        isMemoryStale && unstored == nil && engine.shop.settings.number > 0
    }

    // MARK: Feature

    func tick(in engine: Engine) {
        follow(in: engine)
        if !knowsRole, engine.leadership?.status.leader != nil { roleDidChange(in: engine) }
        storeIfDue(in: engine)
        guard let failure = memoryFailure, !isSavingMemory else { return }
        if engine.now.elapsedMilliseconds - failure.atMilliseconds >= Self.millisecondsBeforeSavingAgain {
            isMemoryStale = true
        }
    }

    func startWork(in engine: Engine) {
        guard isSettled(in: engine), !isSavingMemory, needsSaving(in: engine), let memory else { return }
        (isMemoryStale, isSavingMemory) = (false, true)
        engine.housekeeping.run(for: nil) { [disk, revision = engine.shop.settings.number] in
            Result { () throws(SystemError) in try memory.write(to: disk, atRevision: revision) }
        } then: { [self, now = engine.now] result in
            (isSavingMemory, memoryFailure) = (false, nil)
            guard case .failure(let error) = result else { return }
            memoryFailure = (error, now.elapsedMilliseconds)
            Log.warning("the settings file cannot be remembered: \(error)")
        }
    }

    func didRollBack(in engine: Engine) { follow(in: engine) }

    func roleDidChange(in engine: Engine) {
        knowsRole = true
        if unstored.take() != nil, let file = memory?.file {
            follow(in: engine)
            remember(FileMemory(file: file, overruledBy: document))
        }
        follow(in: engine)
        let isBlank = engine.isLeading && engine.shop.settings.number == 0
        guard let file = heldFile.take() ?? (isBlank ? memory?.file : nil) else { return }
        do { try take(file: file, in: engine) } catch {
            Log.error("the settings file is not applied: \(error)")
            disregard(file)
        }
    }
}

extension Menu {
    /// Throws if a flavor has the index that one of these names had, and does not say so.
    fileprivate func checkIndexes(against former: [String]) throws(Refusal) {
        let faults = zip(former, flavors).enumerated().filter { !$1.1.listing.isKnown(as: $1.0) }.map { index, pair in
            FieldFault(
                "menu.flavors[\(index)].name", .disagreement,
                "was \(pair.0), so apps that send its index would get \(pair.1.name). Keep \(pair.0) there with "
                    + "\"retired\": true, and order the menu with position; or add \"was\": \"\(pair.0)\" to rename it")
        }
        guard faults.isEmpty else { throw Refusal(faults: Array(faults.prefix(20))) }
    }
}
