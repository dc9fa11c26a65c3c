import CupcakeCore
import JSON
import Journal

@testable import CupcakeServer
@testable import TestSupport

/// A shop that takes orders, erases them, is backed up, restored, damaged and repaired, in an order chosen by one seed.
/// The power may be cut during any of that, after which the step is tried again.
///
/// After each step, an erased order's details must be nowhere, and nothing else may have changed. Every customer has
/// the same name and street, so that only an order's id tells it from the others. Lists of favorites are
/// held to the same.
final class MaintenanceSimulation {
    enum Step: CaseIterable { case place, change, erase, favorite, eraseList, backUp, backUpDaily, restore, repair }

    /// One name's favorites. The name is used again after each erasure.
    private struct List {
        var resorts: [String] = []
        var erasures = 0
        var isErased = false
    }

    let disk: SimulatedDisk
    private let dice: Dice
    private let dailyFolder: SimulatedDisk
    private let segmentSize: Int
    private var running: Rig?
    /// The orders as the daemon last listed them.
    private var orders: [Order] = []
    /// Everything that can be restored, with the orders that it had when it was made.
    private var sources: [(disk: any Disk, orders: [Order], lists: [String: List])] = []
    private var lists = ["Skier One": List(), "Skier Two": List()]
    /// By order id, the details that only this order has ever had.
    private var secrets: [String: [String]] = [:]
    private var erased: Set<String> = []
    private var highestNumber = 0
    private(set) var counts: [Step: Int] = [:]

    init(seed: Int) {
        dice = Dice(seed: seed)
        disk = SimulatedDisk(dice: dice)
        dailyFolder = SimulatedDisk(dice: dice)
        segmentSize = dice.pick([1500, 1 << 20])
    }

    func run(steps: Int) throws {
        try quietly {
            for step in [.place, .backUp] + (0..<steps).map({ _ in dice.pick(Step.allCases + [.place, .change]) }) {
                switch step {
                case .place: try place()
                case .change: try change()
                case .erase: try erase()
                case .favorite: try addFavorite()
                case .eraseList: try eraseList()
                case .backUp: try backUp()
                case .backUpDaily: try backUpDaily()
                case .restore: try restore()
                case .repair: try damageAndRepair()
                }
                counts[step, default: 0] += 1
                try demandNoErasedDetails(on: disk, after: step)
            }
        }
    }

    // MARK: Steps

    private func place() throws {
        let (note, message, staffNote) = (newSecret(), newSecret(), newSecret())
        let items = #""items":[\#(Model.products(piping: message, loaves: 0))],"staffNote":"\#(staffNote)""#
        let flat = placing(name: "Sarah", #","note":"\#(note)""#)
        let walkIn = #"{"op":"order.place","walkIn":true,"payment":{"method":"cash"},"order":{\#(items)}}"#
        let reply = try start().ask(
            dice.pick([flat, flat, flat.replacing(#""type":2,"quantity":12"#, with: items), walkIn]))
        guard let order = reply.order else { throw Violation(description: reply.text) }
        try demand(order.number > highestNumber, "number \(order.number) was given out again")
        highestNumber = order.number
        secrets[order.id] = [note, message, staffNote]
        orders.append(order)
    }

    private func change() throws {
        guard let order = orders.filter({ !$0.isErased }).randomElement(by: dice) else { return }
        let secret = newSecret()
        let request = dice.pick([
            #""order.amend","revision":\#(order.revision),"changes":{"note":"\#(secret)"}"#,
            #""order.amend","revision":\#(order.revision),"changes":{"items":[\#(Model.products(piping: secret, loaves: 0))]}"#,
            #""order.pay","cents":100,"method":"card","reference":"\#(secret)""#,
            #""order.credit","cents":50,"refundMethod":"cash","reason":"\#(secret)""#,
            #""order.void","payment":0,"method":"cash""#,
            #""order.update","status":"\#(dice.pick(["delivered", "cancelled", "ready"]))","override":true"#,
        ])
        _ = try start().ask(#"{"order":\#(order.number),"op":\#(request)}"#)
        secrets[order.id]?.append(secret)
        orders = try list()
    }

    /// Any order that was ever placed, whether or not the shop still has it.
    private func erase() throws {
        let id = dice.pick(secrets.keys.sorted())
        let number = OrderReference.id(id).number ?? 0
        let present = orders.first { $0.id == id }
        if present?.status.isOpen == true {
            let status = dice.pick(["delivered", "cancelled"])
            _ = try start().ask(#"{"op":"order.update","order":\#(number),"status":"\#(status)","override":true}"#)
            orders = try list()
        }
        let reference = dice.one(in: 2) ? "\(number)" : #""\#(id)""#
        var isErased = false
        try withPowerCut(on: disk) {
            let reply = try start().ask(#"{"op":"order.erase","order":\#(reference)}"#)
            try demand(reply.code == "ok" || present == nil && reply.code == "not_found", reply.text)
            // An id is not found if damage has destroyed every trace of it.
            isErased = reply.code == "ok" || reply.text.contains("now been erased")
        }
        if isErased { erased.insert(id) }
        try demandOrders(orders)
    }

    private func addFavorite() throws {
        let user = dice.pick(lists.keys.sorted())
        let change = #"{"n":1,"resort":"\#(dice.pick(SharedList.resorts))","favorite":true}"#
        let request = #"{"op":"favorites.sync","user":"\#(user)","device":"\#(dice.next())","changes":[\#(change)]}"#
        lists[user]?.resorts = Model.value(in: try start().ask(request))
        lists[user]?.isErased = false
    }

    private func eraseList() throws {
        let user = dice.pick(lists.keys.sorted())
        try withPowerCut(on: disk) {
            let reply = try start().ask(#"{"op":"favorites.erase","user":"\#(user)"}"#)
            try demand(reply.code == "ok", reply.text)
        }
        lists[user] = List(erasures: (lists[user]?.erasures ?? 0) + 1, isErased: true)
        try demandOrders(orders)
    }

    private func backUp() throws {
        _ = try start()
        let backup = SimulatedDisk(dice: dice)
        _ = try Maintenance(disk: disk).backUp(to: backup)
        backup.cutPower()
        try demandNoErasedDetails(on: backup, after: .backUp)
        sources.append((backup, orders, lists))
    }

    private func backUpDaily() throws {
        _ = try start()
        try withPowerCut(on: dailyFolder) {
            _ = try Maintenance(disk: disk).backUpDaily(in: dailyFolder, keeping: 100, on: Day(index: 0))
        }
        try demandNoErasedDetails(on: dailyFolder, after: .backUpDaily)
        try addSources(in: dailyFolder, under: ".") { _ in true }
    }

    private func restore() throws {
        let source = dice.pick(sources)
        try stop(cleanly: dice.one(in: 2))
        let earlier = try disk.names(in: Layout.setAside)
        try withPowerCut(on: disk) { _ = try Maintenance(disk: disk).restore(from: source.disk) }
        // A restore that was cut short leaves a directory too. Only a restore that ran once is sure to be undoable.
        let added = try disk.names(in: Layout.setAside).filter { !earlier.contains($0) }
        if added.count == 1 { try addSources(in: disk, under: Layout.setAside, where: added.contains) }
        for (user, old) in source.lists {
            let isErasedSince = old.erasures != lists[user]?.erasures
            lists[user]?.resorts = isErasedSince ? [] : old.resorts
        }
        try demandOrders(source.orders, mayCloseErased: true)
        try start().auditBooks()
    }

    private func damageAndRepair() throws {
        _ = try start()
        try stop(cleanly: true)
        let path = dice.pick(disk.files.keys.filter { $0.hasPrefix("journal/0") }.sorted())
        // Nothing could make up for the loss of an erasure's own record.
        let pieces = TextPiece.all(in: disk.files[path] ?? []).filter {
            $0.eventName.map { !$0.hasPrefix("erased") } == true
        }
        guard let piece = pieces.randomElement(by: dice), let range = piece.record?.range else { return }
        try disk.open(path, .write).write(harm(piece), at: range.lowerBound)
        try disk.syncFileSystem()

        var report: [String] = []
        let wasCut = try withPowerCut(on: disk) { report = try Maintenance(disk: disk).repair() }
        if let user = piece.content?.event.listOwner { lists[user]?.resorts = try resorts(of: user) }
        let number = piece.orderNumbers.first
        let (before, after) = (orders, try list())
        // The daemon finishes its latest walk-in. With this record gone, that may be one whose delivery was lost earlier.
        let mayChange = [number] + before.filter { $0.isWalkIn && $0.status.isOpen }.map(\.number)
        try demand(
            before.filter { !mayChange.contains($0.number) } == after.filter { !mayChange.contains($0.number) },
            "the repair of order \(number ?? 0) changed another")
        orders = after
        try start().auditBooks()
        guard let old = before.first(where: { $0.number == number }), let new = after.first(where: { $0.id == old.id })
        else { return }
        try demand(new.isErased == old.isErased, "the repair undid an erasure")
        let isNamed = report.contains { $0.hasPrefix("Order \(old.number) lost") }
        let hasLostContent =
            new.revision < old.revision || new.payments.count < old.payments.count
            || new.credits.count < old.credits.count
        try demand(isNamed || wasCut || !hasLostContent, "order \(old.number) is not named in \(report)")
    }

    /// Zeros, or one changed byte that spares the order's number.
    private func harm(_ piece: TextPiece) -> [UInt8] {
        var text = piece.text
        let number = text.offset(of: Array("\"number\":".utf8)) ?? 0
        let offset = dice.pick(text.indices.filter { !(number..<number + 12).contains($0) })
        text[offset] = text[offset] != 0x0A && dice.one(in: 2) ? 0x0A : UInt8(ascii: "#")
        return dice.one(in: 4) ? text.map { _ in 0 } : text
    }

    // MARK: The model

    private func demandNoErasedDetails(on disk: SimulatedDisk, after step: Step) throws {
        let files = disk.files
        for secret in erased.flatMap({ secrets[$0] ?? [] }) + lists.filter(\.value.isErased).keys {
            for (path, bytes) in files where bytes.offset(of: Array(secret.utf8)) != nil {
                throw Violation(description: "after \(step), \(secret) is in \(path)")
            }
        }
    }

    /// The shop must have just these orders. Of an erased one, only the details may have gone.
    private func demandOrders(_ expected: [Order], mayCloseErased: Bool = false) throws {
        for (user, list) in lists.sorted(by: { $0.key < $1.key }) {
            try demand(try resorts(of: user) == list.resorts, "\(user) no longer has \(list.resorts)")
        }
        orders = try list()
        try demand(orders.map(\.id) == expected.map(\.id), "\(orders.map(\.number)) are not \(expected.map(\.number))")
        for (order, old) in zip(orders, expected) {
            guard erased.contains(order.id) else {
                try demand(order == old, "order \(order.number) changed from \(old) to \(order)")
                continue
            }
            let isSameStatus = order.status == old.status || mayCloseErased && old.status.isOpen && !order.status.isOpen
            let cost = order.status == .cancelled ? 0 : old.totalCents - old.creditedCents
            try demand(
                order.isErased && isSameStatus && order.revision == old.revision && order.paidCents == old.paidCents
                    && order.balanceCents == cost - old.paidCents,
                "erasing order \(order.number) changed it from \(old) to \(order)")
        }
    }

    // MARK: Running the daemon

    private func start() throws -> Rig {
        if let running { return running }
        let rig = try Rig(
            disk, settings: #""storage":{"orderFiles":true},"menu":{"products":[\#(Model.cake)]}"#, dice: dice,
            segmentSize: segmentSize)
        rig.settle()
        running = rig
        return rig
    }

    private func stop(cleanly: Bool) throws {
        guard let rig = running.take(), cleanly else { return }
        rig.run(seconds: 2)
        try rig.engine.store.log.close()
    }

    private func list() throws -> [Order] {
        try start().ask(#"{"op":"order.list","limit":1000}"#)["orders"]?.all(Order.init(json:)) ?? []
    }

    private func resorts(of user: String) throws -> [String] {
        Model.value(in: try start().ask(#"{"op":"favorites.get","user":"\#(user)"}"#))
    }

    /// Does the work, a second time if the power was cut during the first. Returns whether it was.
    ///
    /// The power is also cut afterwards, so that whatever the work did not sync may be lost.
    @discardableResult
    private func withPowerCut(on target: SimulatedDisk, _ work: () throws -> Void) throws -> Bool {
        func restart() {
            target.plan = nil
            target.cutPower()
            target.heal()
            if target === disk { running = nil }
        }
        if dice.one(in: 3) { target.plan = (target.calls + 1 + dice.below(dice.pick([30, 200])), .powerCut) }
        do { try work() } catch { guard target.hasStoppedProcess else { throw error } }
        let wasCut = target.hasStoppedProcess
        restart()
        guard wasCut else { return false }
        try work()
        restart()
        return true
    }

    private func addSources(in disk: SimulatedDisk, under directory: String, where isNew: (String) -> Bool) throws {
        for name in try disk.names(in: directory) where isNew(name) {
            let source = disk.subdirectory((directory == "." ? "" : directory + "/") + name.dropLast())
            if !sources.contains(where: { $0.disk.location == source.location }) {
                sources.append((source, orders, lists))
            }
        }
    }

    private func newSecret() -> String { "secret \(dice.token())" }
}

extension Array {
    fileprivate func randomElement(by dice: Dice) -> Element? { isEmpty ? nil : dice.pick(self) }
}
