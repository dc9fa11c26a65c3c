import CupcakeCore
import JSON
import Journal
import Testing

@testable import CupcakeServer
@testable import TestSupport

struct EventQueueTests {
    private let disk = SimulatedDisk()
    private let rig: Rig

    init() throws {
        rig = try Rig(disk, segmentSize: 1500)
        for request in [
            placing(), #"{"op":"menu.soldOut","flavor":0,"soldOut":true}"#,
            #"{"op":"favorites.add","resort":"snowbird"}"#,
            updating(to: .cancelled),
        ] { _ = try rig.ask(request) }
    }

    private func read(_ arguments: String, from other: Rig? = nil) throws -> [JSON] {
        try (other ?? rig).ask(#"{"op":"events.read",\#(arguments)}"#).events
    }

    private func acknowledge(through cursor: Int) throws -> JSON {
        try rig.ask(#"{"op":"events.ack","consumer":"books","through":\#(cursor)}"#)
    }

    @Test func eventsComeInOrderAndTellNothingPersonal() throws {
        let events = try read(#""after":0"#)
        #expect(events.map { $0["event"]?.string } == ["order.placed", "favorite.added", "order.updated"])
        #expect(
            Set(events.map { $0["id"]?.string }).count == 3 && !events.map(\.text).joined().contains("Test Customer"))
        #expect(try read(#""after":\#(events[0]["cursor"]?.int ?? 0),"limit":1"#).map(\.text) == [events[1].text])
        _ = try rig.ask(#"{"op":"order.erase","order":1}"#)
        #expect(try read(#""after":0,"limit":3"#, from: Rig(disk)).map(\.text) == events.map(\.text))
    }

    @Test func aCursorIsDurableAndNeverMovesBack() throws {
        let cursors = try read(#""consumer":"books""#).compactMap { $0["cursor"]?.int }
        #expect(try read(#""consumer":"books""#).count == 3)
        for cursor in [cursors[1], cursors[0]] { #expect(try acknowledge(through: cursor).code == "ok") }
        disk.cutPower()
        let later = try Rig(disk)
        #expect(try read(#""consumer":"books","start":"now""#, from: later).map { $0["cursor"]?.int } == [cursors[2]])
        #expect(later.engine.status.consumers == [Consumer(name: "books", cursor: cursors[1], behind: 1)])
    }

    @Test func aConsumerThatStartsNowIsFixedWhenItIsCreated() throws {
        #expect(try read(#""consumer":"books","start":"now""#).isEmpty)
        _ = try rig.ask(placing())
        #expect(try read(#""consumer":"books","start":"now""#).map { $0["number"]?.int } == [2])
    }

    @Test(arguments: [(days: 6, expected: [2]), (days: 7, expected: [])])
    func forAWeekAfterARestoreNowIsTheRestore(days: Int, expected: [Int]) throws {
        rig.engine.commitUnasked(
            .consumer(.restored(through: rig.engine.store.lastSequence, at: rig.engine.now.timestamp)))
        _ = try rig.ask(placing())
        rig.wait(seconds: days * 86400)
        #expect(try read(#""consumer":"books","start":"now""#).map { $0["number"]?.int } == expected)
        _ = try rig.ask(#"{"op":"events.forget","consumer":"books"}"#)
        #expect(try read(#""consumer":"books","start":"now""#).isEmpty)
    }

    @Test func aWaitingReadIsWokenOnlyByASyncedEvent() throws {
        let waiter = rig.send(#"{"op":"events.read","consumer":"books","start":"now","waitSeconds":60}"#)
        _ = try rig.ask(#"{"op":"menu.soldOut","flavor":0,"soldOut":false}"#)
        rig.send(placing())
        rig.settle(only: [rig.slowReads, rig.lookups])
        #expect(rig.takeReplies().isEmpty)
        rig.settle()
        #expect(rig.takeReplies().first { $0.id == waiter }?.json.events.map { $0["number"]?.int } == [2])
    }

    @Test func aForgottenConsumerIsNotBroughtBackByItsWaitingRead() throws {
        rig.send(#"{"op":"events.read","consumer":"books","start":"now","waitSeconds":60}"#)
        rig.settle()
        _ = try rig.ask(#"{"op":"events.forget","consumer":"books"}"#)
        _ = try rig.ask(placing())
        #expect(try rig.ask(#"{"op":"events.consumers"}"#)["consumers"]?.text == "[]")
        #expect(try acknowledge(through: 1).code == "not_found")
    }

    @Test func aDamagedEventIsNotSkippedUntilARepair() throws {
        try disk.overwrite("snowbird", with: "SNOWBIRD", in: Layout.segment(1))
        #expect(try quietly { try rig.ask(#"{"op":"events.read","after":0}"#) }.code == "unavailable")
        #expect(rig.engine.status.problems.joined().contains("cupcaked repair"))
        _ = try Maintenance(disk: disk).repair()
        #expect(try read(#""after":0"#, from: Rig(disk)).count == 2)
    }

    @Test func cursorsRiseAfterARepairThatLostTheLastRecords() throws {
        let highest = try #require(read(#""after":0"#).last?["cursor"]?.int)
        rig.run(seconds: 1)
        try disk.open(Layout.segment(1), .write).truncate(to: 600)
        _ = try Maintenance(disk: disk).repair()
        let repaired = try Rig(disk)
        _ = try repaired.ask(placing())
        #expect(try read(#""after":\#(highest)"#, from: repaired).map { $0["event"]?.string } == ["order.placed"])
    }

    @Test(arguments: [
        (#""limit":5"#, "consumer:required"), (#""after":0,"consumer":"a""#, "after:disagreement"),
        (#""after":999"#, "after:out_of_range"), (#""consumer":"a/b""#, "consumer:bad_format"),
        (#""after":0,"limit":1001"#, "limit:out_of_range"), (#""after":0,"start":"now""#, "start:disagreement"),
    ])
    func aBadReadIsNamed(arguments: String, fault: String) throws {
        #expect(try rig.ask(#"{"op":"events.read",\#(arguments)}"#).faults == [fault])
    }

    @Test func consumersAndAcknowledgementsHaveLimits() throws {
        for number in 1...Consumers.most { _ = try read(#""consumer":"\#(number)","limit":1"#) }
        #expect(try rig.ask(#"{"op":"events.read","consumer":"books"}"#).faults == ["consumer:limit_reached"])
        #expect(try acknowledge(through: 99_999).faults == ["through:out_of_range"])
    }

    @Test func theIndexOfEventsAgreesWithAList() {
        let dice = Dice(seed: 1)
        let sequences = (1...2000).filter { _ in dice.one(in: 3) }.filter { !(500...900).contains($0) }
        var index = EventIndex()
        for sequence in sequences { index.add(sequence) }
        for cursor in 0...2100 {
            #expect(index.first(after: cursor) == sequences.first { $0 > cursor })
            #expect(index.count(after: cursor) == sequences.count { $0 > cursor })
        }
    }
}
