import CupcakeCore
import JSON
import Journal
import Testing

@testable import CupcakeServer
@testable import TestSupport

/// Each test starts with the list of the customer Vanishing, whose two changes have the cursors 1 and 2.
struct ListErasureTests {
    private let disk = SimulatedDisk()
    private let rig: Rig
    private let erase = #"{"op":"favorites.erase","user":"Vanishing"}"#
    private let putAside = #"{"op":"events.putAside","consumer":"hook","event":1,"reason":"no room for Vanishing"}"#

    init() throws {
        rig = try Rig(disk) { $0.checkpointSpacing = 1 }
        let owner = rig.enrol("Vanishing", as: .customer)
        #expect(try rig.sync(["+snowbird", "+les-arcs", "+les-arcs"], user: "Vanishing", as: owner).code == "ok")
        #expect(try rig.sync(["+la-plagne"], user: "Staying").code == "ok")
        #expect(try rig.ask(#"{"op":"events.read","consumer":"hook"}"#).events.count == 3)
    }

    @Test func theNameLeavesTheJournalTheCheckpointAndTheStuckEvents() throws {
        #expect(try rig.ask(putAside).code == "ok")
        rig.run(seconds: 2)
        #expect(disk.paths(containing: "Vanishing") == ["checkpoint/manifest", Layout.segment(1)])
        let id = rig.send(erase)
        var replies: [(id: Int, json: JSON)] = []
        // The files are looked at as soon as the reply is out, before another checkpoint is saved.
        while replies.isEmpty {
            for worker in rig.workers where replies.isEmpty {
                rig.engine.flush()
                worker.work()
                worker.report()
                replies = rig.takeReplies()
            }
        }
        #expect(replies.map(\.id) == [id] && Model.value(in: replies[0].json) == [])
        #expect(disk.paths(containing: "Vanishing") + disk.paths(containing: "snowbird") == [])

        rig.run(seconds: 2)
        let restarted = try Rig(disk)
        #expect(restarted.engine.store.checkpointSequence > 0 && disk.paths(containing: "Vanishing") == [])
        try restarted.demandSameAsReplay(of: disk, settings: "")
        for rig in [rig, restarted] {
            let events = try rig.ask(#"{"op":"events.read","after":0}"#).events
            #expect(events.map { $0["event"]?.string } == ["favorite.erased", "favorite.erased", "favorite.added"])
            let stuck = try rig.ask(#"{"op":"events.stuck"}"#)["stuck"]?.array?.map { $0["event"]?.text }
            #expect(stuck == [events[0].text])
            #expect(try Model.value(in: rig.sync([], user: "Staying")) == ["la-plagne"])
        }
    }

    @Test(arguments: [false, true]) func anEventThatIsPutAsideDuringTheErasureLosesTheNameToo(isSynced: Bool) throws {
        rig.send(putAside)
        rig.slowReads.work()
        rig.send(erase)
        if isSynced { rig.settle(only: [rig.writer, rig.housekeeping]) }
        rig.slowReads.report()
        rig.run(seconds: 2)
        #expect(rig.takeReplies().map(\.json.code) == ["ok", "ok"])
        #expect(disk.paths(containing: "Vanishing") == [])
    }

    @Test func aListThatIsMadeLaterUnderTheNameStays() throws {
        let version = try rig.ask(erase)["version"]?.int
        #expect(version == 3)
        #expect(try rig.sync(["+deer-valley"], user: "Vanishing")["version"]?.int == 4)
        let backup = SimulatedDisk()
        _ = try Maintenance(disk: disk).backUp(to: backup)
        try Rig(backup).settle()
        #expect(try Model.value(in: Rig(backup).sync([], user: "Vanishing")) == ["deer-valley"])
    }

    @Test func everySpellingOfTheNameIsErased() throws {
        for user in [#"Zo\u00eb"#, #"Zoe\u0308"#] { _ = try rig.sync(["+snowbird"], device: user, user: user) }
        #expect(try rig.ask(#"{"op":"favorites.erase","user":"Zo\u00eb"}"#).code == "ok")
        #expect(disk.paths(containing: "Zo") == [])
    }

    @Test func aFailedErasureIsReportedWithoutTheNameAndFinishedAfterARestart() throws {
        disk.unwritablePaths = [Layout.temporaryFile(in: Layout.journal)]
        try quietly {
            #expect(try rig.ask(erase).code == "unavailable")
            let restarted = try Rig(disk)
            restarted.run(seconds: 11)
            let problems = restarted.engine.status.problems.joined()
            #expect(problems.hasPrefix("a list of favorites is not erased") && !problems.contains("Vanishing"))
            disk.unwritablePaths = []
            restarted.run(seconds: 5)
            #expect(restarted.engine.status.isHealthy)
        }
        #expect(disk.paths(containing: "Vanishing") == [])
    }

    @Test func aDamagedRecordIsNeverTakenForErased() throws {
        rig.run(seconds: 2)
        try disk.overwrite("snowbird", with: "snowbirb", in: Layout.segment(1))
        #expect(try quietly { try rig.ask(erase) }.code == "unavailable")
        try rig.engine.store.log.close()
        _ = try Maintenance(disk: disk).repair()
        try Rig(disk).settle()
        #expect(disk.paths(containing: "Vanishing") == [])
    }

    /// Records hold this hash. It is BLAKE2b-128 of the UTF-8 of "Zoë" in form C, as Python's hashlib gives it.
    @Test func theHashOfANameIsFixed() { #expect("\(Token(hashOfName: "Zoe\u{308}"))" == "0e8501d04522bf3b4eec8148") }
}
