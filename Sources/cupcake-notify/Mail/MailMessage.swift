import FoundationEssentials
import SystemCalls

/// A plain-text email. Every text in it is encoded, so that none can end a header or the message.
struct MailMessage {
    /// An encoded word of this many bytes fits on a header's first line, within the 76 characters of RFC 2047.
    private static let bytesPerEncodedWord = 39

    /// The part of the `Message-ID` before the `@`.
    let id: String
    let unixTime: Int
    let senderName: String?
    let sender: MailAddress
    let recipient: MailAddress
    let wording: Wording

    /// The message as RFC 5322 writes it.
    var text: String {
        let name = senderName.map { Self.isPlain($0) ? "\"\($0)\" " : Self.encodedWords($0) + "\r\n " } ?? ""
        let body = wording.lines.map { $0 + "\r\n" }.joined()
        let lines = [
            "Date: \(System.format(unixTime: unixTime, as: "%a, %d %b %Y %T +0000"))",
            "From: \(name)<\(sender)>",
            "To: <\(recipient)>",
            "Subject: \(Self.isPlain(wording.subject) ? wording.subject : Self.encodedWords(wording.subject))",
            "Message-ID: <\(id)@\(sender.domain)>",
            // This asks for no out-of-office replies.
            "Auto-Submitted: auto-generated",
            "MIME-Version: 1.0",
            "Content-Type: text/plain; charset=utf-8",
            "Content-Transfer-Encoding: base64",
            "",
            Data(body.utf8).base64EncodedString(options: .lineLength76Characters),
        ]
        return lines.map { $0 + "\r\n" }.joined()
    }

    /// Whether the text can stand in a header unchanged, in quotes or not.
    private static func isPlain(_ text: String) -> Bool {
        text.utf8.count <= 200
            && text.unicodeScalars.allSatisfy { (" "..."~").contains($0) && !#""\="#.unicodeScalars.contains($0) }
    }

    /// Encodes the text by RFC 2047, a word to a line. No character is split between two words.
    private static func encodedWords(_ text: String) -> String {
        var words: [String] = []
        var word = Data()
        for scalar in text.unicodeScalars {
            if word.count + scalar.utf8.count > bytesPerEncodedWord {
                words.append(word.base64EncodedString())
                word = Data()
            }
            word.append(contentsOf: scalar.utf8)
        }
        return (words + [word.base64EncodedString()]).map { "=?utf-8?B?\($0)?=" }.joined(separator: "\r\n ")
    }
}
