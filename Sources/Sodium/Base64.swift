import CSodium

extension Sodium {
    /// Writes the bytes in base64, with padding.
    package static func base64(_ bytes: [UInt8]) -> String {
        let capacity = sodium_base64_encoded_len(bytes.count, sodium_base64_VARIANT_ORIGINAL)
        var text = [CChar](repeating: 0, count: capacity)
        sodium_bin2base64(&text, capacity, bytes, bytes.count, sodium_base64_VARIANT_ORIGINAL)
        return String(decoding: text.dropLast().map(UInt8.init), as: UTF8.self)
    }

    /// Reads base64, with or without its padding.
    package static func decode(base64 text: String) -> [UInt8]? {
        let variant = text.hasSuffix("=") ? sodium_base64_VARIANT_ORIGINAL : sodium_base64_VARIANT_ORIGINAL_NO_PADDING
        let length = text.utf8.count
        var bytes = [UInt8](repeating: 0, count: length + 1)
        var count = 0
        guard sodium_base642bin(&bytes, length, text, length, nil, &count, nil, variant) == 0 else { return nil }
        return Array(bytes.prefix(count))
    }
}
