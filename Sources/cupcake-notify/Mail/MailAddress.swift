import Curl
import ProgramSupport

/// One address that can stand as it is in an SMTP command and in a header.
struct MailAddress: Sendable, CustomStringConvertible {
    private let localPart: String
    /// In ASCII.
    let domain: String

    init?(_ text: String) {
        let parts = text.unicodeScalars.split(separator: "@", omittingEmptySubsequences: false).map(String.init)
        guard parts.count == 2, text.utf8.count <= 254,
            Self.isPlain(parts[0], allowing: "!#$%&'*+-/=?^_`{|}~."), Self.isPlain(parts[1], allowing: "-."),
            // Mail programs decode what follows `=?`, and would show another address than the one that was used.
            !parts[0].contains("=?"),
            let domain = ServerURL("smtp://\(parts[1])")?.host
        else { return nil }
        localPart = parts[0]
        self.domain = domain
    }

    private static func isPlain(_ text: String, allowing punctuation: String) -> Bool {
        !text.isEmpty
            && text.unicodeScalars.allSatisfy {
                $0.properties.isIDContinue && $0 != "_" || punctuation.unicodeScalars.contains($0)
            }
    }

    var description: String { "\(localPart)@\(domain)" }

    /// A hash that is the same for the spellings that usually reach one mailbox: any case, any dots and any `+tag`.
    var mailboxDigest: String {
        let name = localPart.prefix { $0 != "+" }.filter { $0 != "." }
        return Sodium.digest("\(name)@\(domain.split(separator: ".").joined(separator: "."))".lowercased())
    }
}
