import CupcakeCore
import JSON
import Journal
import Testing

@testable import CupcakeServer
@testable import TestSupport

/// Each test starts with three orders, whose events have the cursors 1, 2 and 3, and the consumer `mail`.
struct StuckEventTests {
    private let disk = SimulatedDisk()
    private let rig: Rig

    init() throws {
        rig = try Rig(disk)
        for _ in 1...3 { try rig.order(placing()) }
        #expect(try rig.nextCursors() == [1, 2, 3])
    }

    @Test func theConsumerGoesOnAndGetsTheEventAgainLater() throws {
        try rig.putAside(1)
        #expect(try rig.nextCursors() == [2, 3])
        try rig.mail("ack", #","through":3"#)
        #expect(try rig.nextCursors() == [])
        let waiter = rig.send(#"{"op":"events.read","consumer":"mail","waitSeconds":60}"#)
        rig.settle()
        rig.run(seconds: 1)
        let events = try #require(rig.takeReplies().first { $0.id == waiter }).json.events
        #expect(events.map { $0["number"]?.int } == [1] && events.first?["retry"]?.bool == true)
        try rig.mail("ack", #","event":1"#)
        #expect(try rig.nextCursors() == [] && rig.engine.status.isHealthy)
    }

    @Test func acknowledgingThroughAStuckEventLeavesItStuck() throws {
        try rig.putAside(3)
        try rig.mail("ack", #","through":3"#)
        #expect(try rig.stuck().map(\.event.cursor) == [3])
    }

    @Test func pausesDoubleAndTheEventIsGivenUpAfterThreeDays() throws {
        var pauses: [Int] = []
        try rig.putAside(3)
        while let retryAt = try rig.stuck().first?.retryAt {
            pauses.append(retryAt.secondsSince1970 - rig.engine.now.timestamp.secondsSince1970)
            rig.wait(seconds: pauses[pauses.count - 1] - 1)
            #expect(try rig.nextCursors() == [])
            rig.wait(seconds: 1)
            #expect(try rig.nextCursors() == [3])
            try rig.putAside(3)
        }
        #expect(pauses.starts(with: [1, 2, 4, 8, 16, 32, 64, 128, 256, 300]) && pauses.max() == 1800)
        #expect((3 * 86400..<3 * 86400 + 1800).contains(pauses.reduce(0, +)))
        rig.wait(seconds: 86400)
        #expect(try rig.nextCursors() == [])
        #expect(rig.engine.status.problems == ["mail has 1 given up: no answer; see `cupcake events stuck`"])

        try rig.mail("retry")
        #expect(try rig.nextCursors() == [3])
        try rig.putAside(3)
        #expect(rig.engine.status.consumers == [Consumer(name: "mail", cursor: 3, behind: 0, stuck: 1)])
    }

    @Test func anEventInOrderHoldsTheOthersUntilItIsAcknowledged() throws {
        try rig.putAside(2, #","inOrder":true"#)
        #expect(try rig.nextCursors() == [])
        rig.wait(seconds: 10 * 86400)
        #expect(try rig.mail("read").events.map { [$0["cursor"]?.text, $0["retry"]?.text] } == [["2", nil]])
        try rig.putAside(2, #","inOrder":true"#)
        #expect(rig.engine.status.consumers == [Consumer(name: "mail", cursor: 1, behind: 2, stuck: 1)])
        let waiter = rig.send(#"{"op":"events.read","consumer":"mail","waitSeconds":60}"#)
        rig.settle()
        try rig.mail("ack", #","through":2"#)
        #expect(rig.takeReplies().first { $0.id == waiter }?.json.events.map { $0["cursor"]?.int } == [3])
        #expect(try rig.stuck().isEmpty)
    }

    @Test func aDroppedEventIsListedButNeedsNoAttention() throws {
        try rig.putAside(2, #","drop":true"#)
        try rig.putAside(3, #","drop":true"#)
        try rig.mail("retry")
        #expect(try rig.nextCursors() == [] && rig.engine.status.isHealthy)
        #expect(try rig.stuck(#","order":2"#).map(\.isDropped) == [true])
        try rig.mail("retry", #","event":2"#)
        #expect(try rig.nextCursors() == [2])
    }

    @Test func aLateCopyOfARequestDoesNotBringAnEventBack() throws {
        try rig.putAside(1)
        try rig.mail("ack", #","event":1"#)
        try rig.putAside(1)
        #expect(try rig.stuck().isEmpty)
    }

    @Test func anEventComesAgainThoughTheClockIsPutBack() throws {
        try rig.putAside(3)
        rig.wait(seconds: 1, step: -365 * 86400)
        #expect(try rig.nextCursors() == [3])
    }

    @Test func stuckEventsOutlastAPowerCutAndATakeover() throws {
        try rig.putAside(1, #","giveUpSeconds":0"#)
        try rig.putAside(2)
        disk.cutPower()
        let database = ModelDatabase()
        let (a, b) = (Node("a", on: database, disk: disk), Node("b", on: database, disk: nil))
        let (first, second) = (try a.start(settings: ""), try b.start(settings: ""))
        database.run([a, b], seconds: 3)
        try first.putAside(3)
        let stuck = try first.stuck()
        database.run([b], seconds: Node.leaseSeconds + 1)
        #expect(try second.stuck() == stuck && stuck.map(\.isGivenUp) == [true, false, false])
        #expect(try second.nextCursors() == [2])
    }

    @Test func atTheLimitOnlyADroppedEventMakesRoom() throws {
        for _ in 1...Consumer.mostStuck { rig.send(placing()) }
        rig.settle()
        let first = try rig.mail("read", #","limit":1000"#).events.compactMap { $0["cursor"]?.int }
        for cursor in first { try rig.putAside(cursor, cursor == 2 ? #","drop":true"# : "") }
        let rest = try rig.nextCursors()
        try rig.putAside(rest[0])
        #expect(try !rig.stuck().contains(where: \.isDropped))
        let request = #"{"op":"events.putAside","consumer":"mail","event":\#(rest[1]),"reason":"no answer"}"#
        #expect(try rig.ask(request).faults == ["event:limit_reached"])
        #expect(try rig.nextCursors().first == rest[1])
        try rig.putAside(rest[1], #","inOrder":true"#)
        #expect(try rig.stuck().count == Consumer.mostStuck + 1)
    }

    @Test(arguments: [
        (#"putAside","event":1"#, "reason:required"), (#"putAside","event":4,"reason":"a""#, "event:out_of_range"),
        (#"putAside","event":1,"reason":"a","retrySeconds":3601"#, "retrySeconds:out_of_range"),
        (#"putAside","event":1,"reason":"a","drop":true,"inOrder":true"#, "drop:disagreement"),
        (#"ack","event":1,"through":1"#, "through:disagreement"), (#"ack""#, "through:required"),
    ])
    func aBadRequestIsNamed(request: String, fault: String) throws {
        #expect(try rig.ask(#"{"consumer":"mail","op":"events.\#(request)}"#).faults == [fault])
    }
}

extension Rig {
    /// Sends one of the queue's operations for the consumer `mail`. Each of the `members` comes after a comma.
    @discardableResult
    fileprivate func mail(_ verb: String, _ members: String = "") throws -> JSON {
        let reply = try ask(#"{"op":"events.\#(verb)","consumer":"mail"\#(members)}"#)
        try demand(reply.code == "ok", reply.text)
        return reply
    }

    fileprivate func nextCursors() throws -> [Int] { try mail("read").events.compactMap { $0["cursor"]?.int } }

    fileprivate func putAside(_ cursor: Int, _ members: String = "") throws {
        try mail("putAside", #","event":\#(cursor),"reason":"no answer"\#(members)"#)
    }

    fileprivate func stuck(_ members: String = "") throws -> [StuckEvent] {
        try mail("stuck", members)["stuck"]?.all(StuckEvent.init(json:)) ?? []
    }
}
