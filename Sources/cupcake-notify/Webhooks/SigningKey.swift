import FoundationEssentials
import ProgramSupport

/// A webhook's secret, as the Standard Webhooks specification writes and uses it.
struct SigningKey: Sendable {
    static let fewestBytes = 16
    private static let prefix = "whsec_"

    private let bytes: [UInt8]

    /// Reads `whsec_` and base64, with or without its padding.
    init?(_ text: Substring) {
        let base64 = text.dropFirst(Self.prefix.count)
        let padding = String(repeating: "=", count: (4 - base64.count % 4) % 4)
        guard text.hasPrefix(Self.prefix), let data = Data(base64Encoded: base64 + padding),
            data.count >= Self.fewestBytes
        else { return nil }
        bytes = Array(data)
    }

    func signature(id: String, unixTime: Int, body: String) -> String {
        "v1," + Data(Sodium.hmacSHA256("\(id).\(unixTime).\(body)", key: bytes)).base64EncodedString()
    }
}
