import CupcakeCore
import Journal
import Testing

@testable import CupcakeServer
@testable import TestSupport

/// Changes that take several writes, of which only the first is made.
struct InterruptedWriteTests {
    private let sale =
        #"{"op":"order.place","walkIn":true,"payment":{"method":"cash"},"order":{"type":0,"quantity":1}}"#

    @Test(arguments: [1, 2]) func theFirstRequestFindsAWalkInWhole(recordsKept: Int) throws {
        let disk = SimulatedDisk()
        try Rig(disk).order(sale)
        let lines = (disk.files[Layout.segment(1)] ?? []).split(separator: 0x0A)
        let placed = try #require(lines.firstIndex { Array($0).contains(run: Array("walkIn".utf8)) })
        disk.files = [Layout.segment(1): lines.prefix(placed + recordsKept).flatMap { $0 + [0x0A] }]
        let rig = try Rig(disk)
        #expect(try rig.ask(updating(to: .preparing)).code == "conflict")
        try rig.order(#"{"op":"order.get","order":1}"#).demandWholeSale()
    }

    @Test func aWalkInWhoseDeliveryIsLostIsNotPaidAgain() throws {
        let disk = SimulatedDisk()
        let rig = try Rig(disk)
        try rig.order(sale)
        try rig.order(#"{"op":"order.void","order":1,"payment":0}"#)
        let journal = String(decoding: disk.files[Layout.segment(1)] ?? [], as: UTF8.self)
        disk.files = [Layout.segment(1): Array(journal.replacing("delivered", with: "#elivered").utf8)]
        #expect(try Maintenance(disk: disk).repair().contains("Order 1 lost a change of status."))
        let order = try Rig(disk).order(#"{"op":"order.get","order":1}"#)
        #expect(order.status == .delivered && order.paidCents == 0)
    }

    @Test(arguments: 1...10) func aMemoryThatWasNeverSyncedIsKeptOnceItHasBeenRead(seed: Int) throws {
        let disk = SimulatedDisk(dice: Dice(seed: seed))
        let (settings, path) = (#""menu":{"cakeCents":100}"#, "\(FileMemory.folder)/last-read.json")
        try Rig(disk, settings: settings).settle()
        let memory = try #require(disk.files[path])
        try FileMemory.remove(from: disk)
        disk.omission = .directorySync
        try disk.replace(path, with: memory)
        disk.omission = nil
        try Rig(disk, settings: settings).settle()
        disk.cutPower()
        #expect(try Rig(disk, settings: #""menu":{"cakeCents":300}"#).menu.cakeCents == 300)
    }

    @Test func aFileThatCouldNotBeRememberedIsRememberedLater() throws {
        let disk = SimulatedDisk()
        let rig = try Rig(disk, settings: #""menu":{"cakeCents":100}"#)
        rig.settle()
        disk.unwritablePaths = ["\(FileMemory.folder)/last-read.json"]
        try quietly { try rig.reload(#""menu":{"cakeCents":200}"#) }
        #expect(rig.engine.status.problems.contains { $0.contains("cannot be remembered") })
        disk.unwritablePaths = []
        rig.run(seconds: 61)
        #expect(rig.engine.status.problems == [])
        #expect(try Rig(disk, settings: #""menu":{"cakeCents":300}"#).menu.cakeCents == 300)
    }
}
