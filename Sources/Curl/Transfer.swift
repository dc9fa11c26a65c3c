/// Where a server is, and how it is to be reached.
package struct Server: Sendable {
    package let url: ServerURL
    /// The certificates to trust in place of the system's.
    package let caFile: String?
    /// How long an HTTP request may take, or how long a mail server may take to connect, greet and check the login.
    package let timeoutSeconds: Int

    package init(url: ServerURL, caFile: String?, timeoutSeconds: Int) {
        self.url = url
        self.caFile = caFile
        self.timeoutSeconds = timeoutSeconds
    }
}

/// One exchange with a server.
package enum Transfer: Sendable {
    /// Each header is a line such as `Content-Type: text/plain`. No redirect is followed, and no response's body kept.
    case post(body: String, headers: [String])
    /// A GET of a path below the server's URL, or with a body a POST. The response's body is kept, and so is the value
    /// of the header that is named.
    case call(path: String, body: String?, headers: [String], wantedHeader: String)
    /// The message is whole, and its lines end with CRLF.
    case mail(String, from: String, to: String, SMTPSession)
}

/// What came of a transfer.
package struct Outcome: Sendable {
    /// One of libcurl's fixed texts, which hold no URL, address or password. Nil if the transfer went through.
    package var error: String?
    /// The response's status, and what its `Retry-After` header asks for.
    package var status = 0
    package var retryAfterSeconds = 0
    /// Only a `call` has these.
    package var body: [UInt8] = []
    package var wantedHeader: String?
    var conversation = SMTPConversation()

    package var refusal: SMTPRefusal? { conversation.refusal }
}
