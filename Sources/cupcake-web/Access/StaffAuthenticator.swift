import CupcakeClient
import CupcakeProtocol
import FoundationEssentials
import HTTP
import Posix
import Sodium

/// Recognizes staff by the staff token, or by the cookie of a session. The daemon keeps the sessions, so they outlast a
/// restart, and every gateway knows them.
struct StaffAuthenticator: Sendable {
    private static let tokenLengths = 16...256
    /// It holds a session's secret. If the token opened the session, that is followed by a dot and a signature made with
    /// the token, so that changing the token ends the session.
    private static let cookie = Cookie(name: "cupcake_staff", path: "/", lifetimeSeconds: 30 * 86400)
    /// Browsers cap a cookie's lifetime at 400 days. Each sign-in renews it.
    private static let deviceCookie = Cookie(name: "cupcake_device", path: "/api", lifetimeSeconds: 400 * 86400)

    /// Nil if there is no token file, in which case nobody is staff.
    private let token: String?
    private let daemon: DaemonConnection
    private let tokenGuesses = RateLimit("wrong staff tokens", perMinute: 20)
    private let codeGuesses = RateLimit("wrong codes", perMinute: 20)

    init(tokenFile: String?, daemon: DaemonConnection) throws(StartError) {
        token = try tokenFile.map(Self.readToken)
        self.daemon = daemon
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

    /// The rights of the request's bearer credential or, if it has none, of its cookie. Nil if it is not staff's.
    func access(for request: HTTPRequest) async throws(ErrorResponse) -> DaemonAccess? {
        guard let token else { return nil }
        if let words = request.headers["authorization"]?.split(separator: " "), words.first?.lowercased() == "bearer" {
            return try isToken(words.count == 2 ? String(words[1]) : "", for: request) ? ownAccess : nil
        }
        let signedIn = try await session(of: request, token: token)
        // A browser's tabs share the cookie, so a page says whom it shows. Nothing is then done under another's name.
        if let expected = request.headers["signed-in-as"].map({ URLComponents(string: "#" + $0)?.fragment }),
            expected == nil || expected != signedIn?.name
        {
            throw .unauthorized("that person is no longer signed in here; sign in again")
        }
        return signedIn?.access
    }

    /// The name is `/`, which no person can have, if the token opened the session.
    private func session(of request: HTTPRequest, token: String) async throws(ErrorResponse)
        -> (name: String, access: DaemonAccess)?
    {
        for (value, var identity) in Self.sessionCookies(in: request) {
            guard let session = try await DaemonAccess(daemon, as: identity).session(),
                session.person != nil || Sodium.isSameSecret(value, Self.signed(identity.session ?? "", with: token))
            else { continue }
            identity.approval = request.headers["approval"]
            return (session.person ?? "/", DaemonAccess(daemon, as: identity))
        }
        return nil
    }

    /// A neighbouring host can set a cookie of the same name, which must not hide the real one. Each costs a request to the
    /// daemon, so only a few are tried.
    private static func sessionCookies(in request: HTTPRequest) -> [(value: String, identity: Identity)] {
        cookie.values(in: request).prefix(4).map { value in
            var identity = Identity()
            identity.session = String(value.prefix { $0 != "." })
            return (value, identity)
        }
    }

    /// Whether the request has a session cookie or a bearer credential, valid or not.
    func hasCredential(_ request: HTTPRequest) -> Bool { hasCookie(request) || request.headers["authorization"] != nil }

    func hasCookie(_ request: HTTPRequest) -> Bool { !Self.cookie.values(in: request).isEmpty }

    // MARK: Signing in and out. Each returns the cookies to set.

    func signIn(_ request: HTTPRequest, token given: String) async throws(ErrorResponse) -> [String] {
        guard let token else { throw notStaff }
        guard try isToken(given, for: request) else {
            throw .unauthorized("that is not the staff token; check it and try again")
        }
        _ = try await signOut(request)
        let secret = try await ownAccess.send(.asking(OpenSession(signIn: nil))).reply.secret
        return [Self.cookie.setting(Self.signed(secret, with: token), for: request)]
    }

    func signIn(_ request: HTTPRequest, with typed: TypedPIN) async throws(ErrorResponse) -> [String] {
        let device = try deviceSecret(in: request)
        let secret = try await ownAccess.send(.asking(OpenSession(signIn: (device, typed)))).reply.secret
        // The new session has ended the device's last one, but not one that the token had opened in this browser.
        _ = try await signOut(request)
        return [Self.cookie.setting(secret, for: request), Self.deviceCookie.setting(device, for: request)]
    }

    func signOut(_ request: HTTPRequest) async throws(ErrorResponse) -> [String] {
        for (_, identity) in Self.sessionCookies(in: request) where token != nil {
            do { _ = try await DaemonAccess(daemon, as: identity).send(.asking(CloseSession())) } catch {
                guard error.refusal.code == .forbidden else { throw error }
            }
        }
        return [Self.cookie.deleting(for: request)]
    }

    // MARK: Devices

    func enrol(_ request: HTTPRequest, code: String) async throws(ErrorResponse) -> [String] {
        guard token != nil else { throw notStaff }
        try codeGuesses.takeToken(for: request.address)
        let secret = try await ownAccess.send(.asking(EnrolDevice(code: code))).reply.secret
        codeGuesses.returnToken(for: request.address)
        return [Self.deviceCookie.setting(secret, for: request)]
    }

    func device(of request: HTTPRequest) async throws(ErrorResponse) -> Answer<GetDevice.Reply> {
        try await ownAccess.send(.asking(GetDevice(secret: deviceSecret(in: request))))
    }

    private func deviceSecret(in request: HTTPRequest) throws(ErrorResponse) -> String {
        guard token != nil else { throw notStaff }
        guard let secret = Self.deviceCookie.values(in: request).first else {
            throw .unauthorized("this device is not enrolled; ask an owner for a code")
        }
        return secret
    }

    /// The rights of the gateway's own connection, which are the token's.
    private var ownAccess: DaemonAccess { DaemonAccess(daemon, as: Identity()) }

    /// An address that has sent too many wrong tokens gets a 429 even for the right one, since it could otherwise go on
    /// guessing.
    private func isToken(_ given: String, for request: HTTPRequest) throws(ErrorResponse) -> Bool {
        let isRight = token.map { Sodium.isSameSecret(given, $0) } ?? false
        try tokenGuesses.takeToken(for: request.address, onlyIf: !isRight)
        return isRight
    }

    private static func signed(_ secret: String, with token: String) -> String {
        "\(secret).\(Sodium.digest(secret, key: token))"
    }
}
