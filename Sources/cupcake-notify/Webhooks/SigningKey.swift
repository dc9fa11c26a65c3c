import Sodium

/// A webhook's secret, as the Standard Webhooks specification writes and uses it.
struct SigningKey: Sendable {
    static let fewestBytes = 24
    private static let prefix = "whsec_"

    private let bytes: [UInt8]

    /// Reads `whsec_` and base64, with or without its padding.
    init?(_ text: Substring) {
        guard text.hasPrefix(Self.prefix), let bytes = Sodium.decode(base64: String(text.dropFirst(Self.prefix.count))),
            bytes.count >= Self.fewestBytes
        else { return nil }
        self.bytes = bytes
    }

    func signature(id: String, unixTime: Int, body: String) -> String {
        "v1," + Sodium.base64(Sodium.hmacSHA256("\(id).\(unixTime).\(body)", key: bytes))
    }
}
