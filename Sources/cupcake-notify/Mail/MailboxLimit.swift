/// Counts the messages to each mailbox, in an hour that starts with the first of them.
///
/// The times are those of the events, so that catching up after an outage does not count as a flood.
struct MailboxLimit {
    private static let maxMailboxes = 100_000
    private static let periodSeconds = 3600

    private struct Period {
        let start: Int
        var messages = 0
    }

    let messagesPerHour: Int
    private var periods: [String: Period] = [:]

    init(messagesPerHour: Int) { self.messagesPerHour = messagesPerHour }

    func allowsMessage(to address: MailAddress, at unixTime: Int) -> Bool {
        period(of: address, at: unixTime).messages < messagesPerHour
    }

    mutating func countMessage(to address: MailAddress, at unixTime: Int) {
        var period = period(of: address, at: unixTime)
        period.messages += 1
        // Clearing the table bounds its memory. It also resets every count, but takes this many messages to cause.
        if periods.count >= Self.maxMailboxes { periods = [:] }
        periods[address.mailboxDigest] = period
    }

    private func period(of address: MailAddress, at unixTime: Int) -> Period {
        guard let period = periods[address.mailboxDigest], unixTime < period.start + Self.periodSeconds else {
            return Period(start: unixTime)
        }
        return period
    }
}
