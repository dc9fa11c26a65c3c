import CupcakeProtocol
import HTTP
import JSON

// The routes that set and read cookies.
extension RouteContext {
    /// Says who the caller is, and what they may do. It also deletes the cookie of a session that has ended.
    func session(with staff: StaffAuthenticator) async throws(ErrorResponse) -> HTTPResponse {
        guard daemon.isStaff, let session = try await daemon.session() else {
            return staff.hasCookie(request) ? try await signOut(with: staff) : .success { $0.member("staff", false) }
        }
        return .success { writer in
            writer.member("staff", true)
            session.writeMembers(to: &writer)
        }
    }

    /// Takes the token, or on an enrolled device a name and a PIN.
    func signIn(with staff: StaffAuthenticator) async throws(ErrorResponse) -> HTTPResponse {
        let isPersonal = input.body["name"] != nil || input.body["pin"] != nil
        let (typed, token): (TypedPIN?, String?) = try read(input.body) { fields in
            defer { fields.refuseUnusedMembers() }
            return isPersonal ? (TypedPIN(&fields), nil) : (nil, fields.required("token"))
        }
        let cookies =
            if let typed { try await staff.signIn(request, with: typed) } else {
                try await staff.signIn(request, token: token ?? "")
            }
        return .success { $0.member("staff", true) }.setting(cookies: cookies)
    }

    func signOut(with staff: StaffAuthenticator) async throws(ErrorResponse) -> HTTPResponse {
        .success { $0.member("staff", false) }.setting(cookies: try await staff.signOut(request))
    }

    func enrol(with staff: StaffAuthenticator) async throws(ErrorResponse) -> HTTPResponse {
        let code: String = try read(input.body) { fields in
            defer { fields.refuseUnusedMembers() }
            return fields.text("code", limit: 64, required: true) ?? ""
        }
        return .success().setting(cookies: try await staff.enrol(request, code: code))
    }

    func backUpFavoritesSecret() throws(ErrorResponse) -> HTTPResponse {
        .success().setting(cookies: [try FavoritesSecret(headerOf: request).backup(for: request)])
    }

    func recoverFavoritesSecret() -> HTTPResponse {
        .success { $0.member("secret", orNull: FavoritesSecret(backupIn: request)?.text) }
    }
}
