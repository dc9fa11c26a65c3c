/// A change to the readers of the event queue.
package enum ConsumerEvent: Sendable {
    /// The first one creates the consumer.
    case acknowledged(consumer: String, through: Int)
    case forgotten(consumer: String)
    /// Replaces what was known of that event. The consumer has dealt with all earlier events.
    case putAside(StuckEvent)
    /// The event at this cursor is no longer stuck.
    case settled(consumer: String, cursor: Int)
    /// The stuck event at this cursor is due at once. With no cursor, all are but the dropped ones.
    case retried(consumer: String, cursor: Int?, at: Timestamp)
    /// The journal up to this cursor was restored from a backup.
    case restored(through: Int, at: Timestamp)
}
