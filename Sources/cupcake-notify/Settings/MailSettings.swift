import CupcakeClient
import Curl

/// The settings under `email`.
struct MailSettings: Sendable {
    let server: Server
    let login: SMTPClient.Login?
    let requiresTLS: Bool
    let sender: MailAddress
    let staff: MailAddress?
    let audiences: [Mailer.Audience]
    let includesImports: Bool
    let messagesPerAddressPerHour: Int
    /// How long a message is tried if the server's refusal may be of that message alone.
    let giveUpSeconds: Int
    /// Where the gateway's pages are, without a slash at the end.
    private let shopURL: String?

    init?(_ section: inout Section) {
        let server = section.server(schemes: ["smtp", "smtps"])
        if server?.url.hasCredentials == true {
            section.fault("url", "must not hold a user or a password; set user and passwordFile")
        }
        login = Self.readLogin(from: &section)
        let isLoopback = server?.url.isLoopback ?? true
        requiresTLS = section.bool("requireTLS") ?? (!isLoopback || login != nil)
        if !requiresTLS, login != nil, !isLoopback {
            section.fault("requireTLS", "must be true, or the password would cross the network unencrypted")
        }

        let addressRule = "one address without a name, such as hello@example.com"
        let sender = section.text("from", addressRule, required: true, MailAddress.init)
        staff = section.text("staff", addressRule, MailAddress.init)
        let mailsCustomers = section.bool("customers") ?? true
        if !mailsCustomers, !section.has("staff") { section.fault("staff", "is required when customers is false") }
        audiences = (mailsCustomers ? [.customers] : []) + (staff == nil ? [] : [.staff])

        let shopURL = section.url("shopURL", schemes: ["https", "http"])
        if let shopURL, shopURL.hasQueryOrFragment || shopURL.hasCredentials {
            section.fault("shopURL", "must be the address of the shop's first page, without ?, # or a user")
        }
        self.shopURL = shopURL.map { $0.text.hasSuffix("/") ? String($0.text.dropLast()) : $0.text }
        includesImports = section.bool("includeImports") ?? false
        messagesPerAddressPerHour = section.number("maxPerAddressPerHour", in: 1...1_000_000) ?? 10
        giveUpSeconds = section.number("giveUpSeconds", in: 1...604_800) ?? 900
        guard let server, let sender else { return nil }
        self.server = server
        self.sender = sender
    }

    private static func readLogin(from section: inout Section) -> SMTPClient.Login? {
        let user: String? = section.text("user", "the name to log in with", required: section.has("passwordFile"))
        guard let file = section.file("passwordFile", maxBytes: 4096, required: section.has("user")) else { return nil }
        // A password may hold spaces, so only the line's end and blank lines are dropped.
        let lines = file.text.split(whereSeparator: \.isNewline).filter { !$0.allSatisfy(\.isWhitespace) }
        guard lines.count == 1, let password = lines.first, !password.hasControlCharacter else {
            section.fault("passwordFile", "must hold the password on one line, saved as UTF-8")
            return nil
        }
        return user.map { SMTPClient.Login(user: $0, password: String(password)) }
    }

    /// The address of the order's page in `cupcake-web`.
    func link(to order: Order) -> String? { shopURL.map { "\($0)/order#\(order.id)" } }
}
