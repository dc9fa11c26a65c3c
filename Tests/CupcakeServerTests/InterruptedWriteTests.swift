import CupcakeCore
import Journal
import Testing

@testable import CupcakeServer
@testable import TestSupport

/// Changes that take several writes, of which only the first is made.
struct InterruptedWriteTests {
    @Test(arguments: [1, 2]) func theFirstRequestFindsAWalkInWhole(recordsKept: Int) throws {
        let disk = SimulatedDisk()
        let sale = #"{"op":"order.place","walkIn":true,"payment":{"method":"cash"},"order":{"type":0,"quantity":1}}"#
        try Rig(disk).order(sale)
        let lines = (disk.files[Layout.segment(1)] ?? []).split(separator: 0x0A)
        let placed = try #require(lines.firstIndex { Array($0).contains(run: Array("walkIn".utf8)) })
        disk.files = [Layout.segment(1): lines.prefix(placed + recordsKept).flatMap { $0 + [0x0A] }]
        let rig = try Rig(disk)
        #expect(try rig.ask(updating(to: .preparing)).code == "conflict")
        try rig.order(#"{"op":"order.get","order":1}"#).demandWholeSale()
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
