/// Hands messages to one mail server.
package struct SMTPClient: Sendable {
    /// How the client opens a session.
    package struct Session: Sendable {
        /// The name that it greets the server with, unless the server's URL has one as its path.
        let domain: String
        /// With this, nothing is sent to an `smtp://` server that does not take STARTTLS.
        let requiresTLS: Bool
        let login: (user: String, password: String)?

        package init(domain: String, requiresTLS: Bool, login: (user: String, password: String)?) {
            self.domain = domain
            self.requiresTLS = requiresTLS
            self.login = login
        }
    }

    typealias Envelope = (sender: String, recipient: String)

    package struct NotSent: Error {
        /// In libcurl's words, which hold no address.
        package let error: String
        package let refusal: SMTPRefusal?
    }

    private let connections: Connections
    private let session: Session

    package init(for server: Server, session: Session) {
        connections = Connections(to: server)
        self.session = session
    }

    /// Sends a whole message, whose lines end with CRLF.
    package func send(_ message: String, from sender: String, to recipient: String) async throws(NotSent) {
        let outcome = await connections.perform(.mail((sender, recipient), message: message, session))
        if let error = outcome.error { throw NotSent(error: error, refusal: outcome.conversation.refusal) }
    }
}

/// A mail server's reply that says no.
package struct SMTPRefusal: Sendable {
    package enum Step: String, Sendable {
        /// The greeting, TLS or the login.
        case session
        case sender, recipient, message
    }

    /// What the reply answers. Postfix keeps its objections to earlier steps for the recipient's.
    package let step: Step
    /// From 400 to 499 for a temporary refusal, and from 500 for a permanent one.
    package let code: Int
    /// The more exact code of RFC 3463, such as `[5, 1, 1]`. It is empty if the server gave none.
    package let enhancedCode: [Int]
    /// The reply's last line. It often quotes an address, so it must not be logged or stored.
    package let line: String
}

/// Follows the commands and replies, since libcurl does not say what was refused.
struct SMTPConversation: Sendable {
    private var step = SMTPRefusal.Step.session
    private var hasQuit = false
    /// The server's last reply before QUIT, if that was a refusal.
    private(set) var refusal: SMTPRefusal?

    mutating func note(command: String) {
        let verb = command.prefix { !$0.isWhitespace }
        hasQuit = verb == "QUIT"
        step = ["MAIL": .sender, "RCPT": .recipient, "DATA": .message][verb] ?? .session
    }

    mutating func note(reply: String) {
        guard !hasQuit, let code = Int(reply.prefix(3)) else { return }
        let numbers = reply.dropFirst(4).prefix { !$0.isWhitespace }.split(separator: ".").compactMap { UInt8($0) }
        let enhancedCode = numbers.count == 3 ? numbers.map(Int.init) : []
        let line = String(reply.prefix { !$0.isNewline })
        refusal = code < 400 ? nil : SMTPRefusal(step: step, code: code, enhancedCode: enhancedCode, line: line)
    }
}
