import CupcakeCore
import JSON
import Journal
import Posix
import Testing

@testable import CupcakeServer
@testable import TestSupport

struct RecoveryTests {
    /// A sealed journal with an order in each batch.
    private func files(orders: Int, segmentSize: Int = 1 << 20) throws -> [String: [UInt8]] {
        let disk = SimulatedDisk()
        let rig = try Rig(disk, segmentSize: segmentSize)
        for number in 1...orders { _ = try rig.ask(placing(key: "\(number)", name: "Customer\(number)")) }
        rig.wait(seconds: 1)
        rig.settle()
        return disk.files
    }

    private func disk(with files: [String: [UInt8]]) -> SimulatedDisk {
        let disk = SimulatedDisk()
        disk.files = files
        return disk
    }

    private func numbers(on disk: SimulatedDisk) throws -> [Int] {
        try Log.$isMuted.withValue(true) { try Rig(disk) }.ask(#"{"op":"order.list"}"#)["orders"]?.array?
            .compactMap { $0["number"]?.int } ?? []
    }

    @Test func anyChangedByteOfAConfirmedOrderIsNamed() throws {
        let sound = try files(orders: 2)
        let lines = try #require(sound[Layout.segment(1)]).split(separator: 0x0A)
        for (index, line) in lines.prefix(2).enumerated() {
            for offset in line.startIndex...line.endIndex {
                var files = sound
                files[Layout.segment(1)]?[offset] ^= 1
                let error = #expect(throws: JournalError.self) { try Rig(disk(with: files)) }
                #expect(error?.description.contains("00000001.jsonl line \(index + 1) ") == true)
            }
        }
    }

    @Test func aTailCutAtAnyByteIsTornOnlyIfItWasNeverMarkedAsSynced() throws {
        var files = try files(orders: 2)
        let markerBeforeTheLastOrder = try self.files(orders: 1)[Layout.marker]
        let lines = try #require(files[Layout.segment(1)]).split(separator: 0x0A)
        for end in lines[1].indices.dropFirst() {
            files[Layout.segment(1)] = lines[0] + [0x0A] + lines[1][..<end]
            #expect(throws: JournalError.self) { try Rig(self.disk(with: files)) }
            let disk = disk(with: files)
            disk.files[Layout.marker] = markerBeforeTheLastOrder
            #expect(try numbers(on: disk) == [1])
            #expect(disk.files["set-aside/1-torn-tail"] == Array(lines[1][..<end]))
        }
    }

    @Test(arguments: 1...4) func repairKeepsTheRestOfAJournalThatLostASegment(lost: Int) throws {
        var files = try files(orders: 7, segmentSize: 850)
        #expect(files.keys.count { $0.hasSuffix(".jsonl") } == 4)
        files[Layout.segment(lost)] = nil
        let disk = disk(with: files)
        #expect(
            #expect(throws: JournalError.self) { try Rig(disk) }?.description.contains("\(lost).jsonl is missing")
                == true)
        let report = try Maintenance(disk: disk).repair().joined()
        #expect(
            report.contains(lost == 4 ? "may be lost: 7 to" : "are lost: \(2 * lost - 1) to \(2 * lost)."), "\(report)")
        #expect(try numbers(on: disk) == (1...7).filter { ($0 + 1) / 2 != lost })
        #expect(try #require(Rig(disk).ask(placing()).order).number > 7)
    }

    @Test func aDeletedLineIsNoticed() throws {
        var files = try files(orders: 3)
        let second = try #require(files[Layout.segment(1)]).split(separator: 0x0A)[1]
        files[Layout.segment(1)]?.removeSubrange(second.startIndex...second.endIndex)
        #expect(
            #expect(throws: JournalError.self) { try Rig(disk(with: files)) }?.description.contains(
                "line 2 is record 3") == true)
    }

    /// Runs `work` with the power cut at each of its calls in turn, and then `check`.
    private func cuttingPowerAtEachCall(
        on files: [String: [UInt8]], work: (SimulatedDisk) throws -> Void, check: (SimulatedDisk) throws -> Void
    ) throws {
        for call in 1... {
            let disk = SimulatedDisk(dice: Dice(seed: call))
            (disk.files, disk.plan) = (files, (call, .powerCut))
            try? Log.$isMuted.withValue(true) { try work(disk) }
            disk.plan = nil
            disk.cutPower()
            disk.heal()
            try Log.$isMuted.withValue(true) { try check(disk) }
            if disk.faultsStruck == 0 { return #expect(call > 10) }
        }
    }

    @Test func aRepairThatIsCutShortCanBeRunAgainAndReusesNoNumber() throws {
        var files = try files(orders: 5, segmentSize: 850)
        for segment in [1, 3] { files[Layout.segment(segment)]?[300] ^= 1 }
        try cuttingPowerAtEachCall(on: files) {
            _ = try Maintenance(disk: $0).repair()
        } check: { disk in
            _ = try Maintenance(disk: disk).repair()
            #expect(try numbers(on: disk) == [2, 3, 4])
            #expect(try Rig(disk).ask(placing()).order?.number == 6)
        }
    }

    @Test func anErasureThatIsCutShortIsFinishedOrNeverBegun() throws {
        let disk = disk(with: try files(orders: 2))
        _ = try Rig(disk).ask(#"{"op":"order.update","order":1,"status":"cancelled"}"#)
        var files = disk.files
        files["set-aside/1-torn-tail"] = Array(#"kept{"v":1,"name":"Customer1","stre"#.utf8)
        try cuttingPowerAtEachCall(on: files) {
            _ = try Rig($0).ask(#"{"op":"order.erase","order":1}"#)
        } check: { disk in
            let order = try #require(Rig(disk).ask(placing(key: "1", name: "Customer1")).order)
            #expect(order.totalCents == 2500)
            #expect(disk.files.values.contains { $0.contains(run: Array("Customer1".utf8)) } == !order.isErased)
            #expect(disk.files["set-aside/1-torn-tail"]?.starts(with: "kept".utf8) == true)
            #expect(try Rig(disk).ask(#"{"op":"order.get","order":2}"#).order?.name == "Customer2")
        }
    }

    @Test func anErasureThatFailedOnceIsDurableOnceConfirmed() throws {
        let shop = disk(with: try files(orders: 1))
        _ = try Rig(shop).ask(#"{"op":"order.update","order":1,"status":"cancelled"}"#)
        let files = shop.files.merging(["set-aside/1-torn-tail": Array("{\"name\":\"Customer1".utf8)]) { $1 }
        for seed in 0..<120 {
            let disk = SimulatedDisk(dice: Dice(seed: seed))
            disk.files = files
            let rig = try Rig(disk)
            disk.plan = (disk.calls + 1 + seed / 4, .failOnce)
            let codes = try Log.$isMuted.withValue(true) {
                try (1...2).map { _ in try rig.ask(#"{"op":"order.erase","order":1}"#).code }
            }
            disk.cutPower()
            #expect(
                codes.contains("ok") && !disk.files.values.contains { $0.contains(run: Array("Customer1".utf8)) },
                "seed \(seed)")
        }
    }
}
