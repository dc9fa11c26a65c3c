import Posix

/// A secret or restricted key of Stripe's. It goes into no message.
struct StripeKey: Sendable {
    let text: String
    /// False for a test key.
    let isLive: Bool

    init(file path: String) throws(StartError) {
        let remedy = "copy a restricted key into it from Stripe's dashboard, under API keys"
        let content: String
        do { content = String(decoding: try TextFile.contents(of: path, limit: 4096), as: UTF8.self) } catch {
            throw StartError(description: "\(error); \(remedy)")
        }
        let words = content.split(whereSeparator: \.isWhitespace)
        guard words.first?.hasPrefix("pk_") != true else {
            throw StartError(description: "\(path) holds a publishable key, which cannot take payments; \(remedy)")
        }
        guard words.count == 1, let key = words.first?.wholeMatch(of: /[sr]k_(live|test)_[A-Za-z0-9]+/) else {
            let rule = "one key that begins with rk_live_, rk_test_, sk_live_ or sk_test_, and nothing else"
            throw StartError(description: "\(path) must hold \(rule); \(remedy)")
        }
        text = String(key.0)
        isLive = key.1 == "live"
    }
}
