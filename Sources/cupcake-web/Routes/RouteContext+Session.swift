import CupcakeProtocol
import HTTP
import JSON

// The routes that set and read cookies.
extension RouteContext {
    /// Says whether the caller is staff. Every page asks this as it loads, so it also deletes a cookie from before the
    /// token was changed, which would otherwise count as a guess with each request.
    func session(with staff: StaffAuthenticator) -> HTTPResponse {
        if !daemon.isStaff, staff.hasCookie(request) { return signOut(with: staff) }
        return .success { $0.member("staff", daemon.isStaff) }
    }

    func signIn(with staff: StaffAuthenticator) throws(ErrorResponse) -> HTTPResponse {
        let token: String = try read(input.body) { fields in
            defer { fields.refuseUnusedMembers() }
            return fields.required("token") ?? ""
        }
        let cookie = try staff.signIn(request, token: token)
        return .success { $0.member("staff", true) }.adding(headers: cookie)
    }

    func signOut(with staff: StaffAuthenticator) -> HTTPResponse {
        .success { $0.member("staff", false) }.adding(headers: staff.signOut(request))
    }

    func backUpFavoritesSecret() throws(ErrorResponse) -> HTTPResponse {
        .success().adding(headers: try FavoritesSecret(headerOf: request).backupHeader(for: request))
    }

    func recoverFavoritesSecret() -> HTTPResponse {
        .success { $0.member("secret", orNull: FavoritesSecret(backupIn: request)?.text) }
    }
}
