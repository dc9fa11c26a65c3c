import CupcakeCore
import CupcakeProtocol
import JSON
import Testing

@testable import CupcakeServer
@testable import TestSupport

struct FavoritesSyncTests {
    private let disk = SimulatedDisk()

    @Test func aChangeIsAppliedOnceAndTheLastToArriveWins() throws {
        let rig = try Rig(disk)
        let first = try rig.sync(["+snowbird", "+les-arcs", "-les-arcs"])
        #expect(Model.value(in: first) == ["snowbird"] && first["applied"]?.int == 3 && first["refused"] == nil)
        #expect(rig.takeBroadcasts().map(\.position.version) == [1, 2, 3])
        #expect(try Model.value(in: rig.sync(["-snowbird"], device: "tablet")) == [])
        for rig in [rig, try Rig(disk)] {
            let again = try rig.sync(["+snowbird", "+les-arcs", "-les-arcs", "+la-plagne"])
            #expect(Model.value(in: again) == ["la-plagne"] && again["applied"]?.int == 4)
        }
    }

    @Test func aChangeThatDidNothingIsNotAppliedLaterEither() throws {
        #expect(try Rig(disk).sync(["-snowbird"])["applied"]?.int == 1)
        let restarted = try Rig(disk) { $0.checkpointSpacing = 1 }
        restarted.run(seconds: 2)
        let fromCheckpoint = try Rig(disk)
        #expect(fromCheckpoint.engine.store.checkpointSequence > 0)
        _ = try fromCheckpoint.ask(#"{"op":"favorites.add","user":"al","resort":"snowbird"}"#)
        #expect(try Model.value(in: fromCheckpoint.sync(["-snowbird"])) == ["snowbird"])
    }

    @Test func aRefusedChangeCountsAndBlocksNothing() throws {
        let rig = try Rig()
        let reply = try rig.sync(["+atlantis", "+snowbird", "+mu"])
        #expect(Model.value(in: reply) == ["snowbird"] && reply["applied"]?.int == 3)
        let refused = reply["refused"]?.array?.map { "\($0["n"]?.text ?? "") \($0["resort"]?.text ?? "") \($0.code)" }
        #expect(refused == [#"1 "atlantis" not_found"#, #"3 "mu" not_found"#])
    }

    @Test func noChangesAsksWhereADeviceStandsAndWritesNothing() throws {
        let rig = try Rig()
        #expect(try rig.sync([])["applied"]?.int == 0 && rig.engine.store.lastSequence == 0)
        _ = try rig.sync(["+snowbird"], from: 7)
        #expect(try rig.sync([])["applied"]?.int == 7)
        #expect(try rig.sync([], user: "another")["applied"]?.int == 0)
    }

    @Test(arguments: [
        (#""changes":[]"#, "device:required"), (#""device":"d""#, "changes:required"),
        (#""device":"d","changes":{"n":1}"#, "changes:wrong_type"),
        (#""device":"d","changes":[GOOD,{"n":1,"resort":"r","favorite":true}]"#, "changes[1].n:out_of_range"),
        (#""device":"d","changes":[{"n":0,"resort":"r","favorite":true}]"#, "changes[0].n:out_of_range"),
        (#""device":"d","changes":[GOOD,{"n":2,"resort":"r"}]"#, "changes[1].favorite:required"),
        (#""device":"d","changes":[GOOD,{"n":2,"resort":"r","favorite":true,"at":5}]"#, "changes[1].at:unknown_field"),
    ])
    func aFaultyRequestAppliesNothing(members: String, fault: String) throws {
        let rig = try Rig()
        let members = members.replacing("GOOD", with: #"{"n":1,"resort":"snowbird","favorite":true}"#)
        #expect(try rig.ask(#"{"op":"favorites.sync",\#(members)}"#).faults == [fault])
        #expect(rig.engine.store.lastSequence == 0)
    }

    @Test func aRequestHasAtMost100Changes() throws {
        let rig = try Rig()
        #expect(try rig.sync(Array(repeating: "+snowbird", count: 101)).faults == ["changes:limit_reached"])
        #expect(try rig.sync(Array(repeating: "+snowbird", count: 100))["applied"]?.int == 100)
    }

    @Test func aListForgetsTheDeviceThatHasGoneLongestWithoutAChange() throws {
        let rig = try Rig()
        for device in 0..<FavoriteLists.mostDevices { _ = try rig.sync(["+snowbird"], device: "\(device)") }
        _ = try rig.sync(["+snowbird"], from: 2, device: "0")
        _ = try rig.sync(["+snowbird"], device: "one more")
        #expect(try ["0", "1", "2"].map { try rig.sync([], device: $0)["applied"]?.int } == [2, 0, 1])
    }

    @Test func theLongestIDsStillFitInARequest() throws {
        var (kept, run) = (KeptFavorites(), DeviceRun(device: "d"))
        let id = String(repeating: "\u{1}", count: 800)
        for _ in 0..<KeptFavorites.mostWaiting { try kept.set(id, isFavorite: true, in: &run) }
        #expect(throws: Refusal.self) { try kept.set("one more", isFavorite: true, in: &run) }
        let request = try #require(kept.nextRequest(user: nil))
        #expect(JSONWriter.object(request.writeArguments).count < Request.largestSize - 2000)
    }
}

extension Rig {
    /// Sends a device's changes, each written as `+id` or `-id`.
    func sync(
        _ changes: [String], from first: Int = 1, device: String = "phone", user: String = "al", as peer: Peer = .tester
    ) throws -> JSON {
        let list = zip(first..., changes).map {
            #"{"n":\#($0),"resort":"\#($1.dropFirst())","favorite":\#($1.hasPrefix("+"))}"#
        }.joined(separator: ",")
        return try ask(
            #"{"op":"favorites.sync","user":"\#(user)","device":"\#(device)","changes":[\#(list)]}"#, as: peer)
    }
}
