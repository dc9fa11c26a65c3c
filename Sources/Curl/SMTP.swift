/// How a session with a mail server is opened.
package struct SMTPSession: Sendable {
    /// The name to greet the server with, unless the server's URL has one as its path.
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
