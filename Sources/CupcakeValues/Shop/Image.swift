import Sodium

/// A photo or a logo, as the shop stores it.
public struct Image: Equatable, Sendable {
    package static let largestSize = 512 << 10

    /// The file's bytes.
    public let data: [UInt8]
    /// `image/jpeg`, `image/png` or `image/webp`.
    public let type: String

    /// Nil unless the bytes start as a JPEG, PNG or WebP file does.
    public init?(_ data: [UInt8]) {
        self.data = data
        if data.starts(with: [0xFF, 0xD8, 0xFF]) {
            type = "image/jpeg"
        } else if data.starts(with: [0x89] + "PNG\r\n\u{1A}\n".utf8) {
            type = "image/png"
        } else if data.starts(with: "RIFF".utf8), data.dropFirst(8).starts(with: "WEBP".utf8) {
            type = "image/webp"
        } else {
            return nil
        }
    }

    /// The name that the settings know it by. It is made from the content, so it never stands for another picture.
    public var id: String { Sodium.sha256(data).prefix(16).withUnsafeBytes(Sodium.hex) }

    package static func isID(_ text: String) -> Bool {
        text.utf8.count == 32 && text.allSatisfy { $0.isASCII && $0.isHexDigit && !$0.isUppercase }
    }
}
