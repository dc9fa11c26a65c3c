import CCurl

/// Hands messages to one mail server.
package struct SMTPClient: Sendable {
    package struct Login: Sendable {
        let user: String
        let password: String

        package init(user: String, password: String) {
            self.user = user
            self.password = password
        }
    }

    /// A reply that says no. Its text is not kept, since it often quotes an address.
    package struct Refusal: Sendable {
        /// What the server said no to.
        package let subject: Subject
        /// From 400 to 499 for a temporary refusal, and from 500 for a permanent one.
        package let code: Int
        /// The more exact code of RFC 3463, such as `[5, 1, 1]`. It is empty if the server gave none.
        package let enhancedCode: [Int]
    }

    package enum Subject: String, Sendable {
        /// The greeting, TLS or the login.
        case session
        case sender, recipient, message
    }

    package struct Failure: Error {
        package let error: TransferError
        package let refusal: Refusal?
    }

    private let handle: Handle
    private let login: Login?
    private let requiresTLS: Bool

    /// With `requiresTLS`, nothing is sent to an `smtp://` server that does not take STARTTLS.
    package init(for server: Server, login: Login?, requiresTLS: Bool) {
        handle = Handle(for: server)
        self.login = login
        self.requiresTLS = requiresTLS
    }

    /// Sends a whole message, whose lines end with CRLF.
    package func send(_ message: String, from sender: String, to recipient: String) async throws(Failure) {
        let failure = await handle.withTransfer { transfer -> Failure? in
            transfer.set(CURLOPT_MAIL_FROM, "<\(sender)>")
            transfer.set(CURLOPT_MAIL_RCPT, ["<\(recipient)>"])
            if requiresTLS { transfer.set(CURLOPT_USE_SSL, Int(CURLUSESSL_ALL.rawValue)) }
            if let login {
                transfer.set(CURLOPT_USERNAME, login.user)
                transfer.set(CURLOPT_PASSWORD, login.password)
            }
            let conversation = Conversation(sending: message)
            conversation.attach(to: transfer)
            return withExtendedLifetime(conversation) {
                transfer.perform().map { Failure(error: $0, refusal: conversation.refusal) }
            }
        }
        if let failure { throw failure }
    }
}

/// Gives libcurl the message, and watches the commands and replies, since libcurl does not say what was refused.
private final class Conversation {
    private var unsent: ArraySlice<UInt8>
    private var subject = SMTPClient.Subject.session
    private var hasQuit = false
    /// The server's last reply before QUIT, if that was a refusal.
    private(set) var refusal: SMTPClient.Refusal?

    init(sending message: String) { unsent = ArraySlice(message.utf8) }

    private static func at(_ pointer: UnsafeMutableRawPointer?) -> Conversation? {
        pointer.map { Unmanaged.fromOpaque($0).takeUnretainedValue() }
    }

    func attach(to transfer: Transfer) {
        let pointer = Unmanaged.passUnretained(self).toOpaque()
        transfer.set(CURLOPT_UPLOAD, 1)
        transfer.check(set_pointer(transfer.handle, CURLOPT_READDATA, pointer))
        transfer.check(
            set_data_callback(transfer.handle, CURLOPT_READFUNCTION) { buffer, size, count, pointer in
                Conversation.at(pointer)?.fill(UnsafeMutableRawBufferPointer(start: buffer, count: size * count)) ?? 0
            })
        // With a debug callback, "verbose" prints nothing.
        transfer.set(CURLOPT_VERBOSE, 1)
        transfer.check(set_pointer(transfer.handle, CURLOPT_DEBUGDATA, pointer))
        transfer.check(
            set_debug_callback(transfer.handle) { _, kind, bytes, count, pointer in
                let line = String(decoding: UnsafeRawBufferPointer(start: bytes, count: count), as: UTF8.self)
                if kind == CURLINFO_HEADER_OUT { Conversation.at(pointer)?.note(command: line) }
                if kind == CURLINFO_HEADER_IN { Conversation.at(pointer)?.note(reply: line) }
                return 0
            })
    }

    private func fill(_ buffer: UnsafeMutableRawBufferPointer) -> Int {
        let piece = unsent.prefix(buffer.count)
        buffer.copyBytes(from: piece)
        unsent = unsent.dropFirst(piece.count)
        return piece.count
    }

    private func note(command: String) {
        let verb = command.prefix { !$0.isWhitespace }
        hasQuit = verb == "QUIT"
        subject = ["MAIL": .sender, "RCPT": .recipient, "DATA": .message][verb] ?? .session
    }

    private func note(reply: String) {
        guard !hasQuit, let code = Int(reply.prefix(3)) else { return }
        let numbers = reply.dropFirst(4).prefix { !$0.isWhitespace }.split(separator: ".").compactMap { UInt8($0) }
        let enhancedCode = numbers.count == 3 ? numbers.map(Int.init) : []
        refusal = code < 400 ? nil : SMTPClient.Refusal(subject: subject, code: code, enhancedCode: enhancedCode)
    }
}
