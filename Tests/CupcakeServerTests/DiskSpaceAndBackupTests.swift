import CupcakeCore
import Journal
import Posix
import Testing

@testable import CupcakeServer
@testable import TestSupport

struct DiskSpaceAndBackupTests {
    private let disk = SimulatedDisk()

    private func shopWithOrders() throws -> Rig {
        let rig = try Rig(disk) { $0.checkpointSpacing = 5 }
        rig.engine.checkpointer.rest(untilMilliseconds: 1000)
        for _ in 1...6 { _ = try rig.order(placing()) }
        return rig
    }

    private var checkpointFiles: [String] { disk.files.keys.filter { $0.hasPrefix(Layout.checkpoint) } }

    @Test func aCheckpointWaitsForRoom() throws {
        let rig = try shopWithOrders()
        disk.freeSpace = FreeSpace(bytes: 2 << 20, files: 1 << 20)
        quietly { rig.run(seconds: 3) }
        #expect(checkpointFiles == [])
        disk.freeSpace = nil
        rig.run(seconds: 30)
        #expect(checkpointFiles != [])
    }

    @Test func aCheckpointThatFailsLeavesNoPages() throws {
        let rig = try shopWithOrders()
        disk.unwritablePaths = ["\(Layout.checkpoint)/manifest"]
        try disk.makeDirectory(Layout.checkpoint)
        try disk.replace("\(Layout.checkpoint)/page-of-a-failed-save", with: [1])
        quietly { rig.run(seconds: 3) }
        #expect(checkpointFiles == [])
    }

    @Test func aBackupOnTheSameDiskLeavesTheReserve() throws {
        _ = try shopWithOrders()
        try disk.makeDirectory("backups")
        disk.freeSpace = FreeSpace(bytes: 2 << 20, files: 1 << 20)
        #expect(throws: Failure.self) {
            try Maintenance(disk: disk).backUpDaily(in: disk.subdirectory("backups"), keeping: 14, on: Day(index: 0))
        }
        #expect(try disk.names(in: "backups") == [])
    }

    @Test func aDailyBackupThatNeverEndsOrNeverComesIsReported() throws {
        let rig = try Rig(disk)
        for (note, hours) in [(DailyBackupNote.started, 1), (DailyBackupNote.succeeded, 36)] {
            try note(rig.engine.now.timestamp).write(to: disk)
            rig.wait(seconds: hours * 3600 - 1)
            #expect(rig.engine.status.health == "ok")
            rig.wait(seconds: 1)
            #expect(rig.engine.status.health == "degraded")
        }
    }
}
