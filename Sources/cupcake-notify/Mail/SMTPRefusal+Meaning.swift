import Curl

/// What a refusal means, by the enhanced codes of RFC 3463. The plain codes cannot tell a recipient from a sender.
extension SMTPRefusal {
    /// No such mailbox, no such domain, no address at all, moved away, and a domain that takes no mail.
    private static let badAddressTopics = [[1, 1], [1, 2], [1, 3], [1, 6], [1, 10]]

    /// The enhanced code without its first number, which only says whether the refusal is for good.
    private var topic: [Int] { Array(enhancedCode.dropFirst()) }

    /// Whether it is about the recipient's address or mailbox, for now or for good.
    var isAboutRecipient: Bool { step == .recipient && (Self.badAddressTopics.contains(topic) || topic.first == 2) }

    var saysRecipientDoesNotExist: Bool { step == .recipient && code >= 500 && Self.badAddressTopics.contains(topic) }

    /// What went wrong and what to check, without any address.
    var reason: String {
        let codes = ["\(code)", enhancedCode.map(String.init).joined(separator: ".")].filter { !$0.isEmpty }
        let answer = "(\(codes.joined(separator: " ")))"
        return if saysRecipientDoesNotExist {
            "the mail server says that the address does not exist \(answer)"
        } else if [530, 534, 535, 538].contains(code) {
            "the mail server refused the login, or wants one \(answer); check email.user and email.passwordFile"
        } else if code < 500 {
            "the mail server said to try later \(answer)"
        } else if step == .sender || step == .recipient && [[1, 0], [1, 7], [1, 8]].contains(topic) {
            "the mail server refused the sender \(answer); check email.from"
        } else if step == .recipient, topic == [5, 2] {
            "the mail server refused the greeting or an address \(answer); check the domain of email.from"
        } else {
            "the mail server refused the message \(answer); the notifier's --test email shows whether it refuses all"
        }
    }
}
