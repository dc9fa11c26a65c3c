import Glibc
import HTTP

/// Tells staff from visitors, by the token or by a cookie that was given for it.
///
/// A cookie is its expiry, signed with the token. So it outlives a restart, and a new token ends every session.
struct Staff: Sendable {
    private static let tokenLengths = 16...256
    private static let cookieName = "cupcake_staff"
    private static let sessionSeconds = 30 * 86400

    private let token: String?

    init(tokenFile: String?) throws(SetupError) {
        token = try tokenFile.map(Self.token)
    }

    private static func token(in path: String) throws(SetupError) -> String {
        var bytes = [UInt8](repeating: 0, count: 4096)
        let file = open(path, O_RDONLY)
        defer { close(file) }
        let count = file < 0 ? -1 : read(file, &bytes, bytes.count)
        let remedy = "make one with: (umask 077; head -c 24 /dev/urandom | base64 > FILE)"
        guard count >= 0 else {
            throw SetupError("cannot read \(path): \(String(cString: strerror(errno))); \(remedy)")
        }
        // Dropping zeros and byte-order marks leaves the same ASCII of UTF-8 and UTF-16.
        let text = bytes.prefix(count).filter { $0 != 0 }.drop { [0xEF, 0xBB, 0xBF, 0xFE, 0xFF].contains($0) }
        let words = text.split { $0 <= 0x20 }
        guard words.count == 1, tokenLengths.contains(words[0].count), words[0].allSatisfy({ $0 < 0x7F }) else {
            let rule = "\(tokenLengths.lowerBound) to \(tokenLengths.upperBound) ASCII characters without spaces"
            throw SetupError("\(path) must hold one token of \(rule); \(remedy)")
        }
        return String(decoding: words[0], as: UTF8.self)
    }

    /// The answer to someone who is not staff.
    var refusal: Failure {
        .unauthorized(
            token == nil
                ? "staff routes are closed; start cupcake-web with --token-file"
                : "this needs the staff token; send it as Authorization: Bearer TOKEN, or sign in")
    }

    func made(_ request: Request) -> Bool {
        guard let token else { return false }
        if let words = request.headers["authorization"]?.split(separator: " "), words.first?.lowercased() == "bearer" {
            return words.count == 2 && isSameSecret(String(words[1]), token)
        }
        guard let cookie = request.cookies[Self.cookieName], let expiry = Int(cookie.prefix { $0 != "." }) else {
            return false
        }
        return isSameSecret(cookie, Self.session(until: expiry, token: token)) && expiry > time(nil)
    }

    func signIn(_ request: Request, body: [UInt8]) throws(Failure) -> Response {
        let given: String = try Members.read(body) { $0.required("token", "the staff token, as text") }
        guard let token else { throw refusal }
        guard isSameSecret(given, token) else {
            throw .unauthorized("that is not the staff token; check it and try again")
        }
        let session = Self.session(until: time(nil) + Self.sessionSeconds, token: token)
        return Self.state(isStaff: true).with(Self.cookie(session, seconds: Self.sessionSeconds, request))
    }

    func signOut(_ request: Request) -> Response {
        Self.state(isStaff: false).with(Self.cookie("", seconds: 0, request))
    }

    static func state(isStaff: Bool) -> Response { Response(json: #"{"ok":true,"staff":\#(isStaff)}"#) }

    private static func session(until expiry: Int, token: String) -> String {
        "\(expiry).\(digest(String(expiry), key: token))"
    }

    private static func cookie(_ value: String, seconds: Int, _ request: Request) -> [String: String] {
        let attributes = "Max-Age=\(seconds); Path=/; HttpOnly; SameSite=Strict" + (request.isSecure ? "; Secure" : "")
        return ["Set-Cookie": "\(cookieName)=\(value); \(attributes)"]
    }
}
