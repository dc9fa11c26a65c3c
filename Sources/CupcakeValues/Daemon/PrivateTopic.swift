import JSON
import Sodium

/// The topic of one customer's list, on the feed that all customers share.
///
/// Anyone on a feed can subscribe to all of it. So the topic's name is random, and its changes are encrypted.
package struct PrivateTopic: Equatable, Sendable {
    /// Changes are padded to a multiple of this many bytes, so that their length does not tell the resort.
    private static let blockSize = 128

    package let name: String
    private let box: SecretBox

    /// Makes a new name and a new key.
    package init() {
        name = "private/\(Token.random())/"
        box = SecretBox()
    }

    /// Reads it from a reply to `hello`.
    package init?(json: JSON) {
        guard let name = json["favoritesTopic"]?.string,
            let box = json["favoritesKey"]?.string.flatMap(Sodium.decode(base64:)).flatMap(SecretBox.init(key:))
        else { return nil }
        self.name = name
        self.box = box
    }

    package func writeMembers(to writer: inout JSONWriter) {
        writer.member("favoritesTopic", name)
        writer.member("favoritesKey", Sodium.base64(box.key))
    }

    /// The member `sealed` of the change's message.
    package func seal(_ change: FavoriteChange) -> String {
        let text = JSONWriter.object {
            $0.member("resort", change.resort)
            $0.member("favorite", change.isFavorite)
        }
        let padding = [UInt8](repeating: UInt8(ascii: " "), count: Self.blockSize - text.count % Self.blockSize)
        return Sodium.base64(box.seal(text + padding))
    }

    /// Nil unless the text was sealed for this topic.
    package func open(_ sealed: String, onListOf user: String) -> FavoriteChange? {
        guard let text = Sodium.decode(base64: sealed).flatMap(box.open), let json = try? JSON(parsing: text),
            let resort = json["resort"]?.string, let isFavorite = json["favorite"]?.bool
        else { return nil }
        return FavoriteChange(user: user, resort: resort, isFavorite: isFavorite)
    }
}
