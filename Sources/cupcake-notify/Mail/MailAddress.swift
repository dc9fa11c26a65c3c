import CupcakeValues
import Curl
import Sodium

/// An email address as it is sent: with its domain in ASCII.
struct MailAddress: Sendable, CustomStringConvertible {
    private let localPart: String
    let domain: String

    init?(_ text: String) {
        guard let address = EmailAddress(text, allowsLocalDomain: true),
            let domain = Libcurl.parse("smtp://\(address.domain)")?.host
        else { return nil }
        localPart = address.localPart
        self.domain = domain
    }

    var description: String { "\(localPart)@\(domain)" }

    /// A hash that is the same for the spellings that usually reach one mailbox: any case, any dots and any `+tag`.
    var mailboxDigest: String {
        let name = localPart.prefix { $0 != "+" }.filter { $0 != "." }
        return Sodium.digest("\(name)@\(domain)".lowercased())
    }
}
