import CupcakeValues
import Sodium

/// A plain-text email. Every text in it is encoded, so that none can end a header or the message.
struct MailMessage {
    /// An encoded word of this many bytes fits on a header's first line, within the 76 characters of RFC 2047.
    private static let bytesPerEncodedWord = 39
    /// This many bytes make a line of 76 characters in base64.
    private static let bytesPerLine = 57

    /// The part of the `Message-ID` before the `@`.
    let id: String
    let time: Timestamp
    let senderName: String?
    let sender: MailAddress
    let recipient: MailAddress
    let letter: Letter

    /// The message as RFC 5322 writes it.
    var text: String {
        let name = senderName.map { Self.isPlain($0) ? "\"\($0)\" " : Self.encodedWords($0) + "\r\n " } ?? ""
        let headers = [
            "Date: \(date)",
            "From: \(name)<\(sender)>",
            "To: <\(recipient)>",
            "Subject: \(Self.isPlain(letter.subject) ? letter.subject : Self.encodedWords(letter.subject))",
            "Message-ID: <\(id)@\(sender.domain)>",
            // This asks for no out-of-office replies.
            "Auto-Submitted: auto-generated",
            "MIME-Version: 1.0",
            "Content-Type: text/plain; charset=utf-8",
            "Content-Transfer-Encoding: base64",
        ]
        let body = Array(letter.lines.map { $0 + "\r\n" }.joined().utf8)
        let encoded = stride(from: 0, to: body.count, by: Self.bytesPerLine).map {
            Sodium.base64(Array(body[$0...].prefix(Self.bytesPerLine)))
        }
        return (headers + [""] + encoded).map { $0 + "\r\n" }.joined()
    }

    /// Such as `Fri, 18 Jan 2030 09:30:00 +0000`.
    private var date: String {
        let day = time.utcDay
        let dayAndMonth = day.dayAndMonth.split(separator: " ").map { $0.prefix(3) }.joined(separator: " ")
        let clock = time.description.dropLast().suffix(8)
        return "\(Day.weekdayNames[day.weekday].prefix(3)), \(dayAndMonth) \(day.parts.year) \(clock) +0000"
    }

    /// Whether the text can stand in a header unchanged, in quotes or not, and fits on a subject's line.
    private static func isPlain(_ text: String) -> Bool {
        text.utf8.count <= 69
            && text.unicodeScalars.allSatisfy { (" "..."~").contains($0) && !#""\="#.unicodeScalars.contains($0) }
    }

    /// Encodes the text by RFC 2047, a word to a line. No character is split between two words.
    private static func encodedWords(_ text: String) -> String {
        var words: [[UInt8]] = [[]]
        for scalar in text.unicodeScalars {
            if words[words.count - 1].count + scalar.utf8.count > bytesPerEncodedWord { words.append([]) }
            words[words.count - 1] += scalar.utf8
        }
        return words.map { "=?utf-8?B?\(Sodium.base64($0))?=" }.joined(separator: "\r\n ")
    }
}
