import Arguments
import CupcakeClient
import JSON
import Posix
import ZeroMQ

private let serverKeyOption = Option(
    "server-key", value: "KEY", help: "The daemon's public key, as `keys list` shows it on the server")
private let serverOption = Option(
    "server", value: "FILE", help: "Make the daemon's key instead, for security.secretKeyFile", completion: .file)
private let forceOption = Option("force", help: "Replace the file, and lose the key that is in it")

extension Command {
    static let keysNew = Command(
        "new", summary: "Make a key for this client, or for the daemon",
        details: """
            For a client it writes a profile with the --endpoint, the server's key and a new secret key, which every
            later command uses. Only its owner can read the file. The public key is printed, and is no secret.
            """,
        options: [serverKeyOption, serverOption, forceOption],
        examples: [
            "cupcake keys new --server server.key",
            #"""
            cupcake keys new --endpoint tcp://shop.example:5555 \
                --server-key 'rN3]k8Wc!x0Pq7Lm:2Ty^5Bv+9Hd/4Fs=6Gj.1Za'
            """#,
        ]
    ) { session in
        let given = session.given
        let secret = CurveKey.newSecret()
        try given.forbid(serverOption, with: [serverKeyOption, Session.profile, Session.endpoint])
        let serverFile = given.value(serverOption)
        let path = serverFile ?? given.value(Session.profile) ?? environment("CUPCAKE_PROFILE") ?? Places.profile
        let contents = serverFile == nil ? try profile(given, secret: secret) : Array("\(secret.z85)\n".utf8)
        guard given.has(forceOption) || !Path.exists(path) else {
            throw CommandError(.refused, "\(path) exists; to replace it and lose the key in it, add --force")
        }
        if path == Places.profile { try Path.makeDirectories(Path.directory(of: path)) }
        try save(contents, to: path, access: .owner, mayReplace: given.has(forceOption))

        let key = secret.publicKey.z85
        let json = JSONWriter.text {
            $0.member("ok", true)
            $0.member("publicKey", key)
            $0.member("file", path)
        }
        Screen.error.say(["Wrote \(path). Its public key is:"])
        try session.show(json: json, or: [Line(key, .strong)])
        Screen.error.say([
            serverFile == nil
                ? "To let this client in, run on the server: cupcake keys add NAME \(shellQuoted(key))"
                : "Name the file as security.secretKeyFile in the daemon's settings, and restart the daemon."
        ])
    }
}

private func profile(_ given: Invocation, secret: CurveKey) throws -> [UInt8] {
    let endpoint = try given.value(Session.endpoint, expected: "the daemon's tcp://HOST:PORT") { text in
        text.split(separator: ",", omittingEmptySubsequences: false).allSatisfy(isRemote) ? text : nil
    }
    guard let endpoint, let serverKey = given.value(serverKeyOption) else {
        throw UsageError("a client's key needs --endpoint and --server-key; the daemon's own needs --server FILE")
    }
    let server = try CurveKey(typed: serverKey, for: serverKeyOption.spelling)
    let profile = JSONWriter.object {
        $0.member("endpoint", endpoint)
        $0.member("serverKey", server.z85)
        $0.member("secretKey", secret.z85)
    }
    return try JSON(parsing: profile).pretty
}

private func isRemote(_ endpoint: Substring) -> Bool {
    if case .tcp(let host, .some) = try? Endpoint(endpoint.trimmed) { host != "*" } else { false }
}

extension CurveKey {
    /// The error does not repeat the text, in case it is a secret given by mistake.
    init(typed text: String, for place: String) throws(UsageError) {
        guard let key = CurveKey(z85: text) else {
            throw UsageError("\(place) must be a public key of 40 characters; put it in single quotes for the shell")
        }
        self = key
    }
}
