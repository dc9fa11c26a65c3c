import CupcakeProtocol
import CupcakeValues
import JSON

/// The event queue is for staff.
extension Call where Value == [ShopEvent] {
    /// Reads the events that follow a cursor, or all of them after 0. It waits up to `waitSeconds` for the first.
    public static func events(after cursor: Int, limit: Int? = nil, waitSeconds: Int = 0) -> Call {
        read(ReadEvents(after: .cursor(cursor), limit: limit, waitSeconds: waitSeconds))
    }

    /// Reads the events that a consumer has not acknowledged. A new consumer is created at `start`.
    public static func events(
        consumer: String, start: Consumer.Start = .beginning, limit: Int? = nil, waitSeconds: Int = 0
    ) -> Call {
        read(ReadEvents(after: .consumer(consumer, start: start), limit: limit, waitSeconds: waitSeconds))
    }

    static func read(_ operation: ReadEvents) -> Call {
        var call = Call(operation, value: \.events)
        call.extraMilliseconds = min(max(operation.waitSeconds, 0), 86400) * 1000
        return call
    }
}

extension Call where Value == [Consumer] {
    /// Lists the consumers by name.
    public static var consumers: Call { Call(ListConsumers(), value: \.consumers) }

    /// Notes that a consumer has dealt with the events up to this cursor, and gives that consumer alone.
    public static func acknowledge(consumer: String, through cursor: Int) -> Call {
        Call(AcknowledgeEvents(consumer: consumer, through: cursor), value: \.consumers)
    }

    /// Acknowledges the events up to this one, and this one too if it was put aside. It gives that consumer alone.
    public static func acknowledge(consumer: String, event cursor: Int) -> Call {
        Call(AcknowledgeEvents(consumer: consumer, through: cursor, settling: true), value: \.consumers)
    }

    /// Notes that a consumer could not deal with this event, which it then gets again later. Earlier events count as
    /// acknowledged. It gives that consumer alone.
    public static func putAside(consumer: String, event cursor: Int, _ setback: Setback) -> Call {
        Call(PutEventAside(cursor, consumer: consumer, after: setback), value: \.consumers)
    }

    /// Gives a consumer an event that is stuck or given up again at once, or else all but those that it dropped. It
    /// gives that consumer alone.
    public static func retry(consumer: String, event cursor: Int? = nil) -> Call {
        Call(RetryEvents(cursor, consumer: consumer), value: \.consumers)
    }

    /// Removes a consumer, if there is one, and gives those that are left.
    public static func forget(consumer: String) -> Call { Call(ForgetConsumer(consumer), value: \.consumers) }
}

extension Call where Value == [StuckEvent] {
    /// Lists the events that are stuck or given up: all, or one consumer's, or those about the order with this number.
    public static func stuckEvents(consumer: String? = nil, order number: Int? = nil) -> Call {
        Call(ListStuckEvents(consumer: consumer, order: number.map(OrderReference.number)), value: \.stuck)
    }
}

extension ShopEvent {
    /// The event as the protocol writes it, on one line.
    public var json: String { JSONWriter.text(writeMembers) }
}
