import CupcakeCore
import CupcakeProtocol
import Glibc
import JSON
import Posix
import ZeroMQ

/// A remote client's settings: where its daemon is, and the keys of both.
package struct Profile: Sendable {
    package var endpoint: String?
    package var serverKey: CurveKey?
    package var secretKey: CurveKey?

    package init(endpoint: String?, serverKey: CurveKey?, secretKey: CurveKey?) {
        self.endpoint = endpoint
        self.serverKey = serverKey
        self.secretKey = secretKey
    }

    package init(path: String) throws(ClientError) {
        let text: [UInt8]
        do { text = try TextFile.contents(of: path) } catch { throw .misconfigured(error.description) }
        var fields: Fields
        do { fields = Fields(try JSON(parsing: text, lenient: true)) } catch {
            throw .misconfigured("\(path): \(error.description(in: text))")
        }
        func key(_ name: StaticString) -> CurveKey? {
            guard let text: String = fields.optional(name) else { return nil }
            if CurveKey(z85: text) == nil { fields.fault("\(name)", .badFormat, "must be a key of 40 Z85 characters") }
            return CurveKey(z85: text)
        }
        (serverKey, secretKey) = (key("serverKey"), key("secretKey"))
        endpoint = fields.optional("endpoint")
        fields.refuseUnknownKeys()
        if fields.faults.isEmpty, (serverKey == nil) != (secretKey == nil) {
            fields.fault(serverKey == nil ? "serverKey" : "secretKey", .required, "is required beside the other key")
        }
        guard fields.json.kind == .object else { throw .misconfigured("\(path): must be an object in { }") }
        guard fields.faults.isEmpty else { throw .misconfigured("\(path): \(Refusal(faults: fields.faults))") }
    }
}

/// Which daemon to talk to, and what to tell a user who cannot reach it.
struct Target: Sendable {
    let endpoint: Endpoint
    private(set) var keys: (server: CurveKey, secret: CurveKey)?
    private(set) var rival: String?
    private let placesTried: [String]

    init(endpoint given: String?, profile named: String?) throws(ClientError) {
        let path = named ?? environment("CUPCAKE_PROFILE") ?? (Path.exists(Places.profile) ? Places.profile : nil)
        let profile = try path.map { path throws(ClientError) in try Profile(path: path) }
        let chosen =
            given ?? (named == nil ? nil : profile?.endpoint) ?? environment("CUPCAKE_ENDPOINT") ?? profile?.endpoint
        guard let chosen else {
            let usual = [Places.socket, Places.serviceSocket]
            let obstacles = usual.map(UnixSocket.obstacle)
            let best = obstacles.firstIndex(of: nil) ?? obstacles.firstIndex { $0?.code == EACCES }
            endpoint = .ipc(path: usual[best ?? obstacles.firstIndex { $0?.code == ECONNREFUSED } ?? 0])
            rival = usual[0] != usual[1] && obstacles == [nil, nil] ? "ipc://\(usual[1])" : nil
            placesTried = usual.map { "ipc://\($0)" }
            return
        }
        do { endpoint = try Endpoint(chosen) } catch { throw .misconfigured(error.description) }
        placesTried = [endpoint.description]
        guard case .tcp(let host, let port) = endpoint else { return }
        guard host != "*", port != nil else {
            throw .misconfigured("\(chosen) is for listening; name a host and a port")
        }
        if let server = profile?.serverKey, let secret = profile?.secretKey { keys = (server, secret) }
    }

    var socketOptions: [Socket.Option] {
        [.keepAlive, .sendQueue(0)] + (keys.map { [.curveClient(serverKey: $0.server, secretKey: $0.secret)] } ?? [])
    }

    /// The feed that `hello` named, as this client reaches it.
    func feed(named text: String) -> Endpoint? {
        let feed = try? Endpoint(text)
        guard case .tcp(let host, _) = endpoint, case .tcp(_, let port) = feed else { return feed }
        return .tcp(host: host, port: port)
    }

    /// Why there is no point in waiting for a connection, which libzmq would do in silence.
    var obstacle: ClientError? {
        guard let path = endpoint.path, access(path, W_OK) != 0 else { return nil }
        guard errno == EACCES else { return noDaemon }
        let remedy =
            path == Places.serviceSocket
            ? "join the group cupcake (sudo adduser \(environment("USER") ?? "$USER") cupcake) and log in again"
            : "you need write permission on the socket"
        return .unreachable("permission denied on \(endpoint); \(remedy)")
    }

    var noDaemon: ClientError {
        .unreachable(
            "no daemon answers at \(placesTried.joined(separator: " or ")); start one with `cupcaked`, "
                + "start the service with `sudo systemctl start cupcaked`, or give another endpoint")
    }

    func explain(_ failure: Monitor.Event) -> ClientError {
        guard let keys else {
            return .unreachable(
                endpoint.path == nil
                    ? "\(endpoint) takes only clients with a key; make one with `cupcake keys new`"
                    : "\(endpoint) is not a daemon's request socket; check the endpoint")
        }
        switch failure {
        case .keyRefused:
            return .unreachable(
                "\(endpoint) does not know this client's key, \(keys.secret.publicKey.z85); "
                    + "ask its administrator to add it with `cupcake keys add`")
        case .mechanismMismatch:
            return .unreachable("\(endpoint) does not use keys; connect without a profile, or check the endpoint")
        default:
            return .unreachable(
                "\(endpoint) hung up, so the profile's server key is probably wrong; "
                    + "compare it with what `cupcake keys list` shows on the server")
        }
    }
}
