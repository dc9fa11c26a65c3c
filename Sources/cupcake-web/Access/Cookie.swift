import HTTP

/// A cookie that the gateway sets. Scripts cannot read it, and browsers do not send it from other sites' pages.
struct Cookie: Sendable {
    let name: String
    let path: String
    let lifetimeSeconds: Int

    func values(in request: HTTPRequest) -> [String] { request.cookies(named: name) }

    /// The `Set-Cookie` text that stores the value in the browser that sent the request.
    func setting(_ value: String, for request: HTTPRequest) -> String {
        text(value: value, maxAge: lifetimeSeconds, isSecure: request.isSecure)
    }

    /// The `Set-Cookie` text that deletes the cookie from the browser that sent the request.
    func deleting(for request: HTTPRequest) -> String { text(value: "", maxAge: 0, isSecure: request.isSecure) }

    private func text(value: String, maxAge: Int, isSecure: Bool) -> String {
        "\(name)=\(value); Max-Age=\(maxAge); Path=\(path); HttpOnly; SameSite=Strict" + (isSecure ? "; Secure" : "")
    }
}
