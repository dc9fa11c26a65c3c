import CHashes

/// A BLAKE2b hash of 128 bits, in hex. With a key, only its holder can make it.
func digest(_ text: String, key: String = "") -> String {
    var hash = [UInt8](repeating: 0, count: 16)
    let key = key.isEmpty ? "" : digest(key)
    crypto_generichash(&hash, hash.count, text, UInt64(text.utf8.count), key, key.utf8.count)
    return hash.map { String(Int($0) + 0x100, radix: 16).dropFirst() }.joined()
}

/// Compares hashes in constant time, so that timing tells neither the secret's length nor how much of it was right.
func isSameSecret(_ given: String, _ secret: String) -> Bool {
    let (given, secret) = (digest(given), digest(secret))
    return sodium_memcmp(given, secret, secret.utf8.count) == 0
}
