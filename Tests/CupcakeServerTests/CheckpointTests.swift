import CupcakeCore
import Journal
import Testing

@testable import CupcakeServer
@testable import TestSupport

struct CheckpointTests {
    private let disk = SimulatedDisk()

    private func start(_ disk: SimulatedDisk? = nil, seed: Int = 1) throws -> Rig {
        try quietly {
            try Rig(disk ?? self.disk, dice: Dice(seed: seed), segmentSize: 1000) { $0.checkpointSpacing = 5 }
        }
    }

    /// Twelve orders in several segments, with a checkpoint of them all.
    @discardableResult
    private func fill(_ disk: SimulatedDisk? = nil, seed: Int = 1) throws -> Rig {
        let rig = try start(disk, seed: seed)
        rig.engine.checkpointer.rest(untilMilliseconds: 3000)
        for number in 1...12 { _ = try rig.order(placing(key: "k\(number)", name: "Customer \(number)x")) }
        rig.run(seconds: 3)
        return rig
    }

    @Test func aStartReadsOnlyWhatFollowsTheCheckpointAndStillKnowsTheKeys() throws {
        _ = try fill().order(placing(key: "later"))
        let rig = try start()
        #expect(rig.engine.store.checkpointSequence == rig.engine.store.lastSequence - 1)
        try rig.demandSameAsReplay(of: disk, settings: "")
        #expect(try rig.order(placing(key: "k3", name: "Customer 3x")).number == 3)
        #expect(try rig.order(placing(key: "later")).number == 13)
    }

    @Test func aStopSavesHoweverLittleIsNew() throws {
        let rig = try fill()
        _ = try rig.order(placing(key: "later"))
        rig.engine.checkpointer.prepareForStop()
        rig.settle()
        #expect(try start().engine.store.checkpointSequence == rig.engine.store.lastSequence)
    }

    @Test func itKeepsTheKitchensLeasesAndWhatItsRetriesNeed() throws {
        let rig = try fill()
        func claim(_ key: String, on rig: Rig) throws -> String? {
            try rig.ask(#"{"op":"kitchen.claim","key":"\#(key)"}"#)["lease"]?.string
        }
        let keys = ["finished", "released", "cancelled", "held"]
        let leases = try keys.map { try #require(try claim($0, on: rig)) }
        func end(_ verb: String, _ number: Int, on rig: Rig) throws -> String {
            try rig.ask(#"{"op":"kitchen.\#(verb)","order":\#(number),"lease":"\#(leases[number - 1])"}"#).code
        }
        #expect(try [end("finish", 1, on: rig), end("release", 2, on: rig)] == ["ok", "ok"])
        try rig.order(updating(3, to: .cancelled))
        let lastChange = rig.engine.store.lastSequence
        for _ in 1...5 { try rig.order(placing()) }
        rig.run(seconds: 3)

        let next = try start()
        #expect(next.engine.store.checkpointSequence >= lastChange)
        try next.demandSameAsReplay(of: disk, settings: "")
        #expect(try keys.map { try claim($0, on: next) } == leases)
        let ends = [("finish", 1), ("release", 1), ("release", 2), ("finish", 3), ("finish", 4)]
        #expect(try ends.map { try end($0, $1, on: next) } == ["ok", "conflict", "ok", "conflict", "ok"])
    }

    @Test func whatIsNotSyncedIsLeftOut() throws {
        let rig = try fill()
        for _ in 1...5 { _ = try rig.order(placing()) }
        rig.wait(seconds: 1)
        rig.send(placing(key: "synced"))
        rig.engine.flush()
        rig.send(placing(key: "never"))
        rig.writer.work()
        rig.writer.report()
        rig.settle(only: [rig.housekeeping])
        let next = try start()
        #expect(next.engine.store.checkpointSequence == next.engine.store.lastSequence)
        #expect(next.engine.shop.orders.lastNumber == 18)
        try next.demandSameAsReplay(of: disk, settings: "")
    }

    @Test func itHoldsNoDetails() throws {
        try fill()
        #expect(disk.files.keys.contains("checkpoint/manifest"))
        for text in ["Customer", "Street", "Springfield", "01101"] {
            #expect(disk.paths(containing: text).allSatisfy { $0.hasPrefix("journal/") })
        }
    }

    @Test func anyDamagedOrMissingFileOfItMakesTheStartReplay() throws {
        try fill()
        let files = disk.files
        for (path, bytes) in files where path.hasPrefix("checkpoint/") {
            let flipped = [0, bytes.count / 2, bytes.count - 1].map { index in
                bytes.indices.map { bytes[$0] ^ ($0 == index ? 1 : 0) }
            }
            for spoilt in flipped + [nil, [], Array(bytes.dropLast())] {
                disk.files = files.filter { $0.key != path }.merging(spoilt.map { [path: $0] } ?? [:]) { $1 }
                let rig = try start()
                #expect(rig.engine.store.checkpointSequence == 0 && rig.engine.shop.orders.lastNumber == 12)
            }
        }
    }

    @Test func oneOfAnotherJournalIsNotUsed() throws {
        let other = SimulatedDisk()
        try fill(other, seed: 2)
        try fill()
        disk.files = disk.files.merging(other.files.filter { $0.key.hasPrefix("checkpoint/") }) { $1 }
        #expect(try start().engine.store.checkpointSequence == 0)
    }

    @Test func aCopyOfTheDirectoryIsCheckedInFullAndThenUsesIt() throws {
        try fill()
        disk.files = disk.files
        let rig = try start()
        #expect(rig.engine.store.checkpointSequence > 0 && rig.engine.status.uncheckedSegments == 0)
        rig.settle()
        #expect(try start().engine.status.uncheckedSegments > 0)
    }

    @Test func damageInAFileThatHasChangedStopsTheStart() throws {
        try fill()
        try disk.overwrite("Customer 1x", with: "Customer 7y", in: "journal/00000001.jsonl")
        let error = #expect(throws: JournalError.self) { try start() }
        #expect(error?.description.contains("00000001.jsonl line 1 does not match its checksum") == true)
    }

    @Test func damageThatLeftNoTraceIsNamedSoonAndNeverServed() throws {
        try fill()
        try disk.rot("Customer 1x", into: "Customer 7y", in: "journal/00000001.jsonl")
        let rig = try start()
        #expect(rig.engine.status.isHealthy && rig.engine.status.uncheckedSegments > 1)
        quietly { rig.settle() }
        #expect(rig.engine.status.uncheckedSegments == 0)
        #expect(rig.engine.status.problems.contains { $0.contains("00000001.jsonl line 1") && $0.contains("repair") })
        #expect(try quietly { try rig.ask(#"{"op":"order.get","order":1}"#) }.code == "unavailable")
    }

    @Test func anErasureIsFollowedByANewOneAndCannotBeUndoneByAnOldSegment() throws {
        let rig = try fill()
        let before = disk.files.filter { $0.key == "journal/00000001.jsonl" }
        _ = try rig.ask(#"{"op":"order.update","order":1,"status":"cancelled"}"#)
        #expect(try rig.ask(#"{"op":"order.erase","order":1}"#).code == "ok")
        rig.run(seconds: 3)
        #expect(try start().engine.store.checkpointSequence > 0)

        disk.files = disk.files.merging(before) { $1 }
        try start().run(seconds: 1)
        #expect(disk.paths(containing: "Customer 1x").isEmpty)
    }
}
