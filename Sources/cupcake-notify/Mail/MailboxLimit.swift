/// Counts the messages that visitors cause to each mailbox, in an hour that starts with the first of them.
///
/// The times are those of the events, so that catching up after an outage does not count as a flood.
struct MailboxLimit {
    private static let mostMessages = 100_000

    let messagesPerHour: Int
    private var hours: [String: (start: Int, messages: Int)] = [:]
    /// By its event's cursor, the mailbox that each message was counted for.
    private var counted: [Int: String] = [:]

    init(messagesPerHour: Int) { self.messagesPerHour = messagesPerHour }

    /// Returns whether the message is within the limit.
    ///
    /// Another attempt always is, so that staff can send a dropped message again. It counts anew only if its order has
    /// been given another address meanwhile.
    mutating func admits(messageAt cursor: Int, isRetry: Bool, to mailbox: String, at unixTime: Int) -> Bool {
        // Clearing the tables bounds their memory. It also resets every count, but takes this many messages to cause.
        if counted.count >= Self.mostMessages || hours.count >= Self.mostMessages { (hours, counted) = ([:], [:]) }
        let earlier = counted.updateValue(mailbox, forKey: cursor)
        if earlier == mailbox || earlier == nil && isRetry { return true }
        var hour = hours[mailbox].flatMap { unixTime < $0.start + 3600 ? $0 : nil } ?? (start: unixTime, messages: 0)
        hour.messages += 1
        hours[mailbox] = hour
        return hour.messages <= messagesPerHour
    }
}
