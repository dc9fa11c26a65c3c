import HTTP

extension RequestContext {
    /// Says whether the caller is staff. Every page asks this as it loads, so it also deletes a cookie from before the
    /// token was changed, which would otherwise count as a guess with each request.
    func session(with staff: StaffAuthenticator) -> Response {
        if !daemon.isStaff, staff.hasCookie(request) { return signOut(with: staff) }
        return success([JSONMember("staff", daemon.isStaff)])
    }

    func signIn(with staff: StaffAuthenticator) throws(Failure) -> Response {
        let (token, warnings) = try JSONBody.read(body) { $0.required("token", "the staff token, as text") as String? }
        let cookie = try staff.signIn(request, token: token)
        return success([JSONMember("staff", true)], warnings: warnings).adding(headers: cookie)
    }

    func signOut(with staff: StaffAuthenticator) -> Response {
        success([JSONMember("staff", false)]).adding(headers: staff.signOut(request))
    }
}
