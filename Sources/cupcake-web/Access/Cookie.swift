import HTTP

/// A cookie that the gateway sets. Scripts cannot read it, and browsers do not send it from other sites' pages.
struct Cookie: Sendable {
    let name: String
    let path: String
    let lifetimeSeconds: Int

    func values(in request: HTTPRequest) -> [String] { request.cookies(named: name) }

    /// Returns the response header that stores the value in the browser that sent the request.
    func header(setting value: String, for request: HTTPRequest) -> [String: String] {
        header(value: value, maxAge: lifetimeSeconds, isSecure: request.isSecure)
    }

    /// Returns the response header that deletes the cookie from the browser that sent the request.
    func header(deletingFor request: HTTPRequest) -> [String: String] {
        header(value: "", maxAge: 0, isSecure: request.isSecure)
    }

    private func header(value: String, maxAge: Int, isSecure: Bool) -> [String: String] {
        let attributes = "Max-Age=\(maxAge); Path=\(path); HttpOnly; SameSite=Strict" + (isSecure ? "; Secure" : "")
        return ["Set-Cookie": "\(name)=\(value); \(attributes)"]
    }
}
