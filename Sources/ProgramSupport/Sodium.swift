import CHashes

/// This package's only use of libsodium.
package enum Sodium {
    private static let digestBytes = 16

    /// Returns the text's 128-bit BLAKE2b hash in hex. With a key, only those who know the key can compute it.
    package static func digest(_ text: String, key: String? = nil) -> String {
        // BLAKE2b takes a key of at most 64 bytes, so the key is hashed first.
        let hashedKey = key.map { digest($0) } ?? ""
        var hash = [UInt8](repeating: 0, count: digestBytes)
        crypto_generichash(&hash, hash.count, text, UInt64(text.utf8.count), hashedKey, hashedKey.utf8.count)
        var hex = [UInt8](repeating: 0, count: 2 * digestBytes + 1)
        sodium_bin2hex(&hex, hex.count, hash, hash.count)
        return String(decoding: hex.dropLast(), as: UTF8.self)
    }

    /// Returns the text's HMAC-SHA256.
    package static func hmacSHA256(_ text: String, key: [UInt8]) -> [UInt8] {
        var state = crypto_auth_hmacsha256_state()
        var code = [UInt8](repeating: 0, count: crypto_auth_hmacsha256_bytes())
        crypto_auth_hmacsha256_init(&state, key, key.count)
        crypto_auth_hmacsha256_update(&state, text, UInt64(text.utf8.count))
        crypto_auth_hmacsha256_final(&state, &code)
        return code
    }

    /// Compares two secrets by their hashes, in constant time. The time taken reveals no part of either.
    package static func isSameSecret(_ given: String, _ secret: String) -> Bool {
        sodium_memcmp(digest(given), digest(secret), 2 * digestBytes) == 0
    }
}
