import Curl

extension SMTPClient.Failure {
    /// What must change before the message can be sent.
    enum Culprit {
        /// The server, the network or the settings. Every other message would fail too.
        case server
        /// The recipient's address, which is refused for good.
        case address
        /// It may be this message alone, or all of them.
        case unknown
    }

    /// The replies that mean that the server is closing, or wants a login or TLS first, whatever they answer.
    private static let sessionCodes = [421, 530, 534, 535, 538]
    /// The start of the enhanced codes for a matter of policy, such as a refusal to relay.
    private static let policyCodes = [5, 7]

    var culprit: Culprit {
        guard let refusal, !Self.sessionCodes.contains(refusal.code) else { return .server }
        switch refusal.subject {
        case .session, .sender: return .server
        case .recipient where refusal.code >= 500 && !refusal.enhancedCode.starts(with: Self.policyCodes):
            return .address
        case .recipient, .message: return .unknown
        }
    }

    /// What went wrong, without any address.
    var reason: String {
        guard let refusal else { return error.description }
        let enhancedCode = refusal.enhancedCode.map(String.init).joined(separator: ".")
        let codes = String(refusal.code) + (enhancedCode.isEmpty ? "" : " " + enhancedCode)
        if refusal.subject == .session { return "\(error) (the mail server answered \(codes))" }
        return "the mail server refused the \(refusal.subject.rawValue) with \(codes)"
    }
}
