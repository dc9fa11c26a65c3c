import CupcakeClient
import FoundationEssentials
import HTTP

extension Request {
    /// The key from the `Idempotency-Key` header, or a random one if there is no such header.
    ///
    /// The header may be bare text or a quoted string, and `"k"` is the same key as `k`.
    var idempotencyKey: String {
        guard let header = headers["idempotency-key"] else { return randomKey() }
        guard header.hasPrefix("\"") else { return header }
        // A quoted string in a header (RFC 8941) is also a JSON string.
        return (try? JSONDecoder().decode(String.self, from: Data(header.utf8))) ?? header
    }
}
