import CSodium

/// The only code that calls libsodium.
package enum Sodium {
    /// libsodium picks the fastest code for this processor, and opens its source of random bytes, when it starts.
    static let hasStarted = sodium_init() >= 0

    /// BLAKE2b with a 128-bit result, whose first byte is the most significant.
    package static func blake2b(_ bytes: UnsafeBufferPointer<UInt8>) -> UInt128 {
        precondition(hasStarted, "libsodium cannot start")
        var digest = UInt128.zero
        withUnsafeMutableBytes(of: &digest) { output in
            guard let start = output.baseAddress?.assumingMemoryBound(to: UInt8.self) else { return }
            crypto_generichash(start, output.count, bytes.baseAddress, UInt64(bytes.count), nil, 0)
        }
        return digest.bigEndian
    }

    package static func sha256(_ bytes: [UInt8]) -> [UInt8] {
        var digest = [UInt8](repeating: 0, count: Int(crypto_hash_sha256_BYTES))
        crypto_hash_sha256(&digest, bytes, UInt64(bytes.count))
        return digest
    }

    package static func hmacSHA256(_ text: String, key: [UInt8]) -> [UInt8] {
        var state = crypto_auth_hmacsha256_state()
        var code = [UInt8](repeating: 0, count: crypto_auth_hmacsha256_bytes())
        crypto_auth_hmacsha256_init(&state, key, key.count)
        crypto_auth_hmacsha256_update(&state, text, UInt64(text.utf8.count))
        crypto_auth_hmacsha256_final(&state, &code)
        return code
    }

    /// Returns the text's 128-bit BLAKE2b hash in hex. With a key, only those who know the key can compute it.
    package static func digest(_ text: String, key: String? = nil) -> String {
        precondition(hasStarted, "libsodium cannot start")
        // BLAKE2b takes a key of at most 64 bytes, so the key is hashed first.
        let hashedKey = key.map { digest($0) } ?? ""
        var hash = [UInt8](repeating: 0, count: 16)
        crypto_generichash(&hash, hash.count, text, UInt64(text.utf8.count), hashedKey, hashedKey.utf8.count)
        return hash.withUnsafeBytes(hex)
    }

    /// Compares two secrets by their hashes, in constant time. The time taken reveals no part of either.
    package static func isSameSecret(_ given: String, _ secret: String) -> Bool {
        let expected = digest(secret)
        return sodium_memcmp(digest(given), expected, expected.utf8.count) == 0
    }

    static func randomBytes(count: Int) -> [UInt8] {
        precondition(hasStarted, "libsodium cannot start")
        var bytes = [UInt8](repeating: 0, count: count)
        randombytes_buf(&bytes, count)
        return bytes
    }

    /// Fills the array with random bits. The kernel gives only a new seed each time, since its own bits cost far more.
    package static func randomize(_ words: inout [UInt64]) {
        precondition(hasStarted, "libsodium cannot start")
        var seed = [UInt8](repeating: 0, count: randombytes_seedbytes())
        randombytes_buf(&seed, seed.count)
        randombytes_buf_deterministic(&words, words.count * MemoryLayout<UInt64>.size, seed)
    }
}

extension Sodium {
    /// Two lower-case hex digits for each byte.
    package static func hex(_ bytes: UnsafeRawBufferPointer) -> String {
        guard let source = bytes.baseAddress?.assumingMemoryBound(to: UInt8.self) else { return "" }
        // libsodium writes a NUL after the digits.
        return String(unsafeUninitializedCapacity: 2 * bytes.count + 1) { text in
            guard let start = UnsafeMutableRawPointer(text.baseAddress) else { return 0 }
            sodium_bin2hex(start.assumingMemoryBound(to: CChar.self), text.count, source, bytes.count)
            return 2 * bytes.count
        }
    }

    /// Fills `bytes` from hex digits. Returns false unless the text is exactly that many bytes in lower-case hex.
    package static func decode(lowercaseHex text: UnsafeBufferPointer<UInt8>, into bytes: UnsafeMutableRawBufferPointer)
        -> Bool
    {
        guard text.count == 2 * bytes.count, let source = UnsafeRawPointer(text.baseAddress),
            let target = bytes.baseAddress, !text.contains(where: (UInt8(ascii: "A")...UInt8(ascii: "F")).contains)
        else { return false }
        let status = sodium_hex2bin(
            target.assumingMemoryBound(to: UInt8.self), bytes.count, source.assumingMemoryBound(to: CChar.self),
            text.count, nil, nil, nil)
        return status == 0
    }
}
