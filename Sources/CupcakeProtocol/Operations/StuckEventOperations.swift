import CupcakeValues
import JSON

package struct PutEventAside: Operation {
    package typealias Reply = ConsumersReply

    package static let name = OperationName.eventsPutAside
    package static let permission = Permission.readEvents
    package static let workload = Workload.change

    package let consumer: String
    package let cursor: Int
    package let setback: Setback

    package init(_ cursor: Int, consumer: String, after setback: Setback) {
        self.consumer = consumer
        self.cursor = cursor
        self.setback = setback
    }

    package init?(_ reader: inout RequestReader) {
        let consumer = reader.fields.name("consumer", required: true)
        let cursor = reader.fields.number("event", in: 1...Int.max, required: true)
        let setback = Setback(
            reader.fields.text("reason", limit: Setback.longestReason, required: true) ?? "",
            retrySeconds: reader.fields.number("retrySeconds", in: 0...Setback.longestRetrySeconds) ?? 0,
            giveUpSeconds: reader.fields.number("giveUpSeconds", in: 0...Setback.longestGiveUpSeconds),
            isInOrder: reader.fields.optional("inOrder") ?? false, isDropped: reader.fields.optional("drop") ?? false)
        if setback.isDropped, setback != Setback(setback.reason, isDropped: true) {
            reader.fields.fault("drop", .disagreement, "cannot stand beside inOrder, retrySeconds or giveUpSeconds")
        }
        guard let consumer, let cursor else { return nil }
        self.init(cursor, consumer: consumer, after: setback)
    }

    package func writeArguments(to writer: inout JSONWriter) {
        writer.member("consumer", consumer)
        writer.member("event", cursor)
        writer.member("reason", setback.reason)
        writer.member("retrySeconds", setback.retrySeconds)
        writer.member("giveUpSeconds", setback.giveUpSeconds)
        writer.member("inOrder", setback.isInOrder)
        writer.member("drop", setback.isDropped)
    }
}

package struct ListStuckEvents: Operation {
    package struct Reply: ReplyBody {
        /// More than one consumer can have, so that a list for one consumer is always whole.
        package static let most = 2 * Consumer.mostStuck

        package let stuck: [StuckEvent]

        package init(_ stuck: [StuckEvent]) { self.stuck = stuck }

        package init?(json: JSON) {
            guard let stuck = json["stuck"]?.all(StuckEvent.init(json:)) else { return nil }
            self.stuck = stuck
        }

        package func writeMembers(to writer: inout JSONWriter) {
            writer.objects("stuck", stuck) { $1.writeMembers(to: &$0) }
        }
    }

    package static let name = OperationName.eventsStuck
    package static let permission = Permission.readEvents
    package static let workload = Workload.read

    package let consumer: String?
    package let order: OrderReference?

    package init(consumer: String?, order: OrderReference?) {
        self.consumer = consumer
        self.order = order
    }

    package init?(_ reader: inout RequestReader) {
        self.init(consumer: reader.fields.name("consumer"), order: reader.fields.optional("order"))
    }

    package func writeArguments(to writer: inout JSONWriter) {
        writer.member("consumer", consumer)
        if let order { writer.member("order", order) }
    }
}

package struct RetryEvents: Operation {
    package typealias Reply = ConsumersReply

    package static let name = OperationName.eventsRetry
    package static let permission = Permission.readEvents
    package static let workload = Workload.change

    package let consumer: String
    /// Nil for all of the consumer's stuck events but the dropped ones.
    package let cursor: Int?

    package init(_ cursor: Int?, consumer: String) {
        self.consumer = consumer
        self.cursor = cursor
    }

    package init?(_ reader: inout RequestReader) {
        let cursor = reader.fields.number("event", in: 1...Int.max)
        guard let consumer = reader.fields.name("consumer", required: true) else { return nil }
        self.init(cursor, consumer: consumer)
    }

    package func writeArguments(to writer: inout JSONWriter) {
        writer.member("consumer", consumer)
        writer.member("event", cursor)
    }
}
