import CSodium

/// Encryption with a key that both sides hold: libsodium's `crypto_secretbox`, with the nonce before the box.
package struct SecretBox: Equatable, Sendable {
    package let key: [UInt8]

    /// Nil if the key has the wrong length.
    package init?(key: [UInt8]) {
        guard key.count == crypto_secretbox_keybytes() else { return nil }
        self.key = key
    }

    /// Makes a new key.
    package init() { key = Sodium.randomBytes(count: crypto_secretbox_keybytes()) }

    package func seal(_ message: [UInt8]) -> [UInt8] {
        let nonce = Sodium.randomBytes(count: crypto_secretbox_noncebytes())
        var box = [UInt8](repeating: 0, count: message.count + crypto_secretbox_macbytes())
        crypto_secretbox_easy(&box, message, UInt64(message.count), nonce, key)
        return nonce + box
    }

    /// Nil unless the bytes were sealed with this key.
    package func open(_ sealed: [UInt8]) -> [UInt8]? {
        let box = Array(sealed.dropFirst(crypto_secretbox_noncebytes()))
        guard box.count > crypto_secretbox_macbytes() else { return nil }
        var message = [UInt8](repeating: 0, count: box.count - crypto_secretbox_macbytes())
        return crypto_secretbox_open_easy(&message, box, UInt64(box.count), sealed, key) == 0 ? message : nil
    }
}
