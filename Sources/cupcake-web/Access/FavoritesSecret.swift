import HTTP
import Sodium

/// The random text that a visitor makes up to identify their list of favorites.
struct FavoritesSecret {
    private static let lengths = 16...256
    /// The backup of a browser's secret. Safari deletes what a site's scripts have stored after a week without a
    /// visit, but keeps the cookies that its server has set. Browsers cap a cookie's lifetime at 400 days.
    private static let backupCookie = Cookie(
        name: "cupcake_favorites", path: "/api/favorites-secret", lifetimeSeconds: 400 * 86400)

    let text: String

    private init?(_ text: String) {
        guard Self.lengths.contains(text.utf8.count) else { return nil }
        self.text = text
    }

    /// Reads the request's `Favorites-Secret` header.
    init(headerOf request: HTTPRequest) throws(ErrorResponse) {
        guard let secret = request.headers["favorites-secret"].flatMap(Self.init) else {
            throw .unauthorized("send a Favorites-Secret header of 16 to 256 random characters, which names your list")
        }
        self = secret
    }

    /// Reads the request's backup cookie, if it has a usable one.
    init?(backupIn request: HTTPRequest) {
        let texts = Self.backupCookie.values(in: request)
            .compactMap { Sodium.decode(base64: $0) }
            .compactMap { String(validating: $0, as: UTF8.self) }
        guard let secret = texts.compactMap(Self.init).first else { return nil }
        self = secret
    }

    /// The list's name in the daemon. It is a hash, because the feed and the journal show it to staff.
    var customerName: String { "web-" + Sodium.digest(text) }

    /// The backup cookie to set. It is in base64, because a secret may hold any character.
    func backup(for request: HTTPRequest) -> String {
        Self.backupCookie.setting(Sodium.base64(Array(text.utf8)), for: request)
    }
}
