import CSodium

extension Sodium {
    /// The least that OWASP recommends for Argon2id: two passes over 19 MiB.
    private static let passwordCost = (passes: UInt64(2), bytes: 19 << 20)

    /// Argon2id with a random salt, as text that names its own parameters. It takes tens of milliseconds. Nil if there is
    /// no memory for it.
    package static func hash(password: String) -> String? {
        precondition(hasStarted, "libsodium cannot start")
        var text = [CChar](repeating: 0, count: crypto_pwhash_argon2id_strbytes())
        let status = crypto_pwhash_argon2id_str(
            &text, password, UInt64(password.utf8.count), passwordCost.passes, passwordCost.bytes)
        return status == 0 ? String(decoding: text.prefix { $0 != 0 }.map(UInt8.init), as: UTF8.self) : nil
    }

    package static func isPassword(_ password: String, of hash: String) -> Bool {
        precondition(hasStarted, "libsodium cannot start")
        return crypto_pwhash_argon2id_str_verify(hash, password, UInt64(password.utf8.count)) == 0
    }

    /// 128 random bits in hex.
    package static func randomSecret() -> String { randomBytes(count: 16).withUnsafeBytes(hex) }
}
