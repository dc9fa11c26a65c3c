import Testing

@testable import Curl
@testable import cupcake_notify

struct DeliveryTests {
    private func refusal(of command: String, with reply: String) throws -> SMTPRefusal {
        var conversation = SMTPConversation()
        for (command, reply) in [("EHLO example.com", "250 OK"), (command, reply), ("QUIT", "221 2.0.0 Bye")] {
            conversation.note(command: command + "\r\n")
            conversation.note(reply: reply + " <ann@example.com>\r\n")
        }
        return try #require(conversation.refusal)
    }

    @Test(arguments: [
        ("RCPT", "550 5.1.1", "the address does not exist (550 5.1.1)"),
        ("RCPT", "556 5.1.10", "the address does not exist"), ("MAIL", "550 5.1.1", "refused the sender"),
        ("RCPT", "550 5.1.0", "refused the sender"), ("RCPT", "553 5.1.8", "refused the sender"),
        ("RCPT", "504 5.5.2", "refused the greeting"), ("RCPT", "550 No", "refused the message (550)"),
        ("RCPT", "554 5.7.1", "refused the message"), ("DATA", "550 5.1.1", "refused the message"),
        ("RCPT", "450 4.1.1", "try later"), ("DATA", "454 Throttled", "try later"), ("AUTH", "535 5.7.8", "the login"),
    ])
    func onlyARecipientWhoDoesNotExistIsBlamed(command: String, reply: String, words: String) throws {
        let refusal = try refusal(of: command, with: reply)
        #expect(refusal.reason.contains(words) && !refusal.reason.contains("@"))
        #expect(refusal.saysRecipientDoesNotExist == words.contains("does not exist"))
    }

    @Test func aMailboxGetsOnlySoManyInAnHourEvenThroughRetries() {
        var limit = MailboxLimit(messagesPerHour: 2)
        func admits(_ cursor: Int, to mailbox: String, isRetry: Bool = false, at time: Int = 0) -> Bool {
            limit.admits(messageAt: cursor, isRetry: isRetry, to: mailbox, at: time)
        }
        #expect([1, 1, 2, 3].map { admits($0, to: "ann") } == [true, true, true, false])
        #expect(admits(3, to: "ann", isRetry: true))
        #expect(admits(4, to: "nobody"))
        #expect(!admits(4, to: "ann", isRetry: true))
        #expect([3599, 3600].map { admits($0, to: "ann", at: $0) } == [false, true])
    }

    @Test(arguments: [(bytes: 23, isTaken: false), (bytes: 24, isTaken: true), (bytes: 64, isTaken: true)])
    func aSigningKeyHasAtLeast24Bytes(bytes: Int, isTaken: Bool) {
        let zeros = String(repeating: "A", count: (4 * bytes + 2) / 3)
        #expect((SigningKey("whsec_\(zeros)") != nil) == isTaken)
    }
}
