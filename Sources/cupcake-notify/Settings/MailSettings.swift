import CupcakeProtocol
import CupcakeValues
import Curl

/// The settings under `email`.
struct MailSettings: Sendable {
    let server: Server
    let session: SMTPSession
    let sender: MailAddress
    let staff: MailAddress?
    let audiences: [Audience]
    let includesImports: Bool
    let messagesPerAddressPerHour: Int
    /// Nil for the queue's three days.
    let giveUpSeconds: Int?
    private let shopURL: ServerURL?

    init?(_ fields: inout Fields, in directory: String) {
        // RFC 5321 gives a server five minutes to greet.
        let server = fields.server(schemes: ["smtp", "smtps"], in: directory, usualTimeoutSeconds: 300)
        if let url = server?.url, url.hasCredentials || url.hasQueryOrFragment {
            fields.fault("url", .badFormat, "must not hold ?, #, a user or a password; set user and passwordFile")
        }
        let login = Self.readLogin(from: &fields, in: directory)
        let requiresTLS = Self.readRequiresTLS(from: &fields, for: server, hasLogin: login != nil)

        let addressRule = "one address without a name, such as hello@example.com"
        let sender = fields.value("from", addressRule, required: true, MailAddress.init)
        staff = fields.value("staff", addressRule, MailAddress.init)
        let mailsCustomers = fields.optional("customers") ?? true
        if !mailsCustomers, staff == nil { fields.fault("staff", .required, "is required when customers is false") }
        audiences = (mailsCustomers ? [.customers] : []) + (staff == nil ? [] : [.staff])

        shopURL = fields.url("shopURL", schemes: ["https", "http"])
        if let shopURL, shopURL.hasQueryOrFragment || shopURL.hasCredentials {
            fields.fault("shopURL", .badFormat, "must be the address of the shop's first page, without ?, # or a user")
        }
        includesImports = fields.optional("includeImports") ?? false
        messagesPerAddressPerHour = fields.number("maxPerAddressPerHour", in: 1...1_000_000) ?? 10
        giveUpSeconds = fields.number("giveUpSeconds", in: 1...Setback.longestGiveUpSeconds)
        guard let server, let sender else { return nil }
        self.server = server
        self.sender = sender
        session = SMTPSession(domain: sender.domain, requiresTLS: requiresTLS, login: login)
    }

    private static func readLogin(from fields: inout Fields, in directory: String) -> (user: String, password: String)?
    {
        let (hasUser, hasPassword) = (fields.json["user"] != nil, fields.json["passwordFile"] != nil)
        let user = fields.value("user", "the name to log in with", required: hasPassword) { $0 }
        guard let file = fields.file("passwordFile", in: directory, limit: 4096, required: hasUser) else { return nil }
        // A password may hold spaces, so only the line's end and blank lines are dropped.
        let lines = file.text.split(whereSeparator: \.isNewline).filter { !$0.allSatisfy(\.isWhitespace) }
        guard lines.count == 1, let password = lines.first, !password.hasControlCharacter else {
            fields.fault("passwordFile", .badFormat, "must hold the password on one line, saved as UTF-8")
            return nil
        }
        return user.map { ($0, String(password)) }
    }

    private static func readRequiresTLS(from fields: inout Fields, for server: Server?, hasLogin: Bool) -> Bool {
        let given: Bool? = fields.optional("requireTLS")
        guard let server else { return true }
        let isAlwaysEncrypted = server.url.scheme == "smtps"
        if given ?? (isAlwaysEncrypted || hasLogin || !server.url.isLoopback) { return true }
        if isAlwaysEncrypted {
            fields.fault("requireTLS", .disagreement, "cannot be false with smtps://; leave it out, or use smtp://")
        } else if hasLogin, !server.url.isLoopback {
            fields.fault(
                "requireTLS", .disagreement, "must be true, or the password would cross the network unencrypted")
        } else if server.caFile != nil {
            fields.fault("caFile", .disagreement, "is not used without TLS; set requireTLS to true, or leave it out")
        }
        return false
    }

    /// The address of the order's page in `cupcake-web`.
    func link(to order: Order) -> String? { shopURL?.appending("order#\(order.id)") }
}
