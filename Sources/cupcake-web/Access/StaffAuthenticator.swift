import HTTP
import Posix
import Sodium

/// Recognizes staff by the staff token, or by the session cookie that they got for it.
///
/// The cookie's value is its expiry time, signed with the token. The gateway stores no sessions, so they survive a
/// restart, and changing the token ends them all.
struct StaffAuthenticator: Sendable {
    private static let tokenLengths = 16...256
    private static let cookie = Cookie(name: "cupcake_staff", path: "/", lifetimeSeconds: 30 * 86400)

    /// Nil if there is no token file, in which case nobody is staff.
    private let token: String?
    private let tokenGuesses = RateLimit("wrong staff tokens", perMinute: 20)
    /// Anyone can sign a cookie with a guess at the token. Those are counted apart, so that typing wrong tokens does
    /// not shut out the browsers that are signed in.
    private let cookieGuesses = RateLimit("wrong staff cookies", perMinute: 20)

    init(tokenFile: String?) throws(StartError) {
        token = try tokenFile.map(Self.readToken)
    }

    private static func readToken(from path: String) throws(StartError) -> String {
        let remedy = "make one with: (umask 077; head -c 24 /dev/urandom | base64 > FILE)"
        let text: String
        do { text = String(decoding: try TextFile.contents(of: path, limit: 4096), as: UTF8.self) } catch {
            throw StartError(description: "\(error); \(remedy)")
        }
        let words = text.split(whereSeparator: \.isWhitespace)
        guard words.count == 1, let token = words.first, tokenLengths.contains(token.count),
            token.unicodeScalars.allSatisfy({ ("!"..."~").contains($0) })
        else {
            let rule = "\(tokenLengths.lowerBound) to \(tokenLengths.upperBound) ASCII characters without spaces"
            throw StartError(description: "\(path) must hold one token of \(rule), saved as UTF-8; \(remedy)")
        }
        return String(token)
    }

    /// The error for a request that needs staff and was not made by staff.
    var notStaff: ErrorResponse {
        .unauthorized(
            token == nil
                ? "staff routes are closed; start cupcake-web with --token-file"
                : "this needs the staff token; send it as Authorization: Bearer TOKEN, or sign in")
    }

    /// Whether the request has the token as its bearer credential or, if it has no such credential, a valid cookie.
    func isStaff(_ request: HTTPRequest) throws(ErrorResponse) -> Bool {
        guard let token else { return false }
        if let words = request.headers["authorization"]?.split(separator: " "), words.first?.lowercased() == "bearer" {
            return try check(words.count == 2 ? String(words[1]) : "", is: token, for: request, limit: tokenGuesses)
        }
        for session in Self.cookie.values(in: request) {
            guard let expiry = Int(session.prefix { $0 != "." }), expiry > LocalTime.now.secondsSince1970 else {
                continue
            }
            let genuine = Self.session(until: expiry, token: token)
            if try check(session, is: genuine, for: request, limit: cookieGuesses) { return true }
        }
        return false
    }

    /// Checks the token that someone typed, and returns the header that gives their browser a session cookie.
    func signIn(_ request: HTTPRequest, token given: String) throws(ErrorResponse) -> [String: String] {
        guard let token else { throw notStaff }
        guard try check(given, is: token, for: request, limit: tokenGuesses) else {
            throw .unauthorized("that is not the staff token; check it and try again")
        }
        let session = Self.session(until: LocalTime.now.secondsSince1970 + Self.cookie.lifetimeSeconds, token: token)
        return Self.cookie.header(setting: session, for: request)
    }

    /// Returns the header that deletes the session cookie.
    func signOut(_ request: HTTPRequest) -> [String: String] { Self.cookie.header(deletingFor: request) }

    /// Whether the request has a session cookie, valid or not.
    func hasCookie(_ request: HTTPRequest) -> Bool { !Self.cookie.values(in: request).isEmpty }

    /// Returns whether the given secret is right. An address that has sent too many wrong ones gets a 429 even for the
    /// right one, since it could otherwise go on guessing.
    private func check(_ given: String, is secret: String, for request: HTTPRequest, limit: RateLimit)
        throws(ErrorResponse)
        -> Bool
    {
        let isRight = Sodium.isSameSecret(given, secret)
        try limit.takeToken(for: request.address, onlyIf: !isRight)
        return isRight
    }

    private static func session(until expiry: Int, token: String) -> String {
        "\(expiry).\(Sodium.digest(String(expiry), key: token))"
    }
}
