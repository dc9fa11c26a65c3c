import CupcakeValues
import JSON

package struct ReadEvents: Operation {
    package typealias Reply = EventsReply

    /// What the events are to follow.
    package enum Origin: Sendable {
        case cursor(Int)
        /// The cursor that this consumer has acknowledged. `start` counts only if the consumer is new.
        case consumer(String, start: Consumer.Start)
    }

    package static let name = OperationName.eventsRead
    package static let permission = Permission.readEvents
    package static let workload = Workload.read

    package let origin: Origin
    package let limit: Int
    package let waitSeconds: Int

    package init(after origin: Origin, limit: Int?, waitSeconds: Int?) {
        self.origin = origin
        self.limit = limit ?? 100
        self.waitSeconds = waitSeconds ?? 0
    }

    package init?(_ reader: inout RequestReader) {
        let consumer = reader.fields.name("consumer")
        let after = reader.fields.number("after", in: 0...Int.max)
        let start: Consumer.Start? = reader.fields.optional("start")
        let limit = reader.fields.number("limit", in: 1...Request.largestPage)
        let waitSeconds = reader.fields.number("waitSeconds", in: 0...3600)
        switch (consumer, after) {
        case (let name?, nil):
            self.init(after: .consumer(name, start: start ?? .beginning), limit: limit, waitSeconds: waitSeconds)
        case (nil, let cursor?):
            if start != nil { reader.fields.fault("start", .disagreement, "is only for a consumer; leave it out") }
            self.init(after: .cursor(cursor), limit: limit, waitSeconds: waitSeconds)
        case (_?, _?):
            reader.fields.fault("after", .disagreement, "cannot stand beside consumer; send one")
            return nil
        case (nil, nil):
            if reader.fields.json["after"] == nil {
                reader.fields.fault(
                    "consumer", .required, "is required, or else after: a cursor, or 0 for the first event")
            }
            return nil
        }
    }

    package func writeArguments(to writer: inout JSONWriter) {
        switch origin {
        case .cursor(let cursor):
            writer.member("after", cursor)
        case .consumer(let name, let start):
            writer.member("consumer", name)
            writer.member("start", start.rawValue)
        }
        writer.member("limit", limit)
        writer.member("waitSeconds", waitSeconds)
    }
}

package struct AcknowledgeEvents: Operation {
    package typealias Reply = ConsumersReply

    package static let name = OperationName.eventsAck
    package static let permission = Permission.readEvents
    package static let workload = Workload.change

    package let consumer: String
    package let cursor: Int
    /// Whether the cursor was sent as `event`, which also settles that event if it was put aside.
    package let isSettling: Bool

    package var cursorKey: StaticString { isSettling ? "event" : "through" }

    package init(consumer: String, through cursor: Int, settling: Bool = false) {
        self.consumer = consumer
        self.cursor = cursor
        isSettling = settling
    }

    package init?(_ reader: inout RequestReader) {
        let consumer = reader.fields.name("consumer", required: true)
        let event = reader.fields.number("event", in: 1...Int.max)
        let through = reader.fields.number("through", in: 0...Int.max, required: reader.fields.json["event"] == nil)
        if event != nil, through != nil {
            reader.fields.fault("through", .disagreement, "cannot stand beside event; send one")
        }
        guard let consumer, let cursor = event ?? through else { return nil }
        self.init(consumer: consumer, through: cursor, settling: event != nil)
    }

    package func writeArguments(to writer: inout JSONWriter) {
        writer.member("consumer", consumer)
        writer.member(cursorKey, cursor)
    }
}

package struct ListConsumers: PlainOperation {
    package typealias Reply = ConsumersReply

    package static let name = OperationName.eventsConsumers
    package static let permission = Permission.readEvents
    package static let workload = Workload.read

    package init() {}
}

package struct ForgetConsumer: Operation {
    package typealias Reply = ConsumersReply

    package static let name = OperationName.eventsForget
    package static let permission = Permission.readEvents
    package static let workload = Workload.change

    package let consumer: String

    package init(_ consumer: String) { self.consumer = consumer }

    package init?(_ reader: inout RequestReader) {
        guard let consumer = reader.fields.name("consumer", required: true) else { return nil }
        self.consumer = consumer
    }

    package func writeArguments(to writer: inout JSONWriter) { writer.member("consumer", consumer) }
}

package struct EventsReply: ReplyBody {
    package let events: [ShopEvent]

    package init(_ events: [ShopEvent]) { self.events = events }

    package init?(json: JSON) {
        guard let events = json["events"]?.all(ShopEvent.init(json:)) else { return nil }
        self.events = events
    }

    package func writeMembers(to writer: inout JSONWriter) {
        writer.objects("events", events) { $1.writeMembers(to: &$0) }
    }
}

/// Listing and forgetting give every consumer. The other operations give only their own.
package struct ConsumersReply: ReplyBody {
    package let consumers: [Consumer]

    package init(_ consumers: [Consumer]) { self.consumers = consumers }

    package init?(json: JSON) {
        guard let consumers = json["consumers"]?.all(Consumer.init(json:)) else { return nil }
        self.consumers = consumers
    }

    package func writeMembers(to writer: inout JSONWriter) {
        writer.objects("consumers", consumers) { $1.writeMembers(to: &$0) }
    }
}
