/// Where a server is, and how it is to be reached.
package struct Server: Sendable {
    package let url: ServerURL
    /// The certificates to trust in place of the system's.
    package let caFile: String?
    /// How long a POST may take, or how long a mail server may take to connect, greet and check the login.
    package let timeoutSeconds: Int

    package init(url: ServerURL, caFile: String?, timeoutSeconds: Int) {
        self.url = url
        self.caFile = caFile
        self.timeoutSeconds = timeoutSeconds
    }
}

/// One exchange with a server.
enum Transfer: Sendable {
    case post(body: String, headers: [String])
    case mail(SMTPClient.Envelope, message: String, SMTPClient.Session)
}

/// What came of a transfer.
struct Outcome: Sendable {
    /// One of libcurl's fixed texts, which hold no URL, address or password. Nil if the transfer went through.
    var error: String?
    var status = 0
    var retryAfterSeconds = 0
    var conversation = SMTPConversation()
}
