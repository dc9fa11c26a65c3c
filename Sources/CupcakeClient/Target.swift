import Glibc
import Posix
import ZeroMQ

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
        let user = getpwuid(geteuid()).map { String(cString: $0.pointee.pw_name) } ?? "$USER"
        let remedy = Self.group(admittedTo: path).map {
            "join the group \($0) (sudo adduser \(user) \($0)) and log in again"
        }
        return .unreachable("permission denied on \(endpoint); \(remedy ?? "you need write permission on the socket")")
    }

    private static func group(admittedTo path: String) -> String? {
        guard path != Places.serviceSocket else { return "cupcake" }
        guard let socket = Path.status(path), socket.st_gid != 0, socket.st_mode & S_IWGRP != 0 else { return nil }
        return getgrgid(socket.st_gid).map { String(cString: $0.pointee.gr_name) }
    }

    var noDaemon: ClientError {
        .unreachable(
            "no daemon answers at \(placesTried.joined(separator: " or ")); start one with `cupcaked`, "
                + "start the service with `sudo systemctl start cupcaked`, or give another endpoint")
    }

    var wrongSocket: ClientError { .unreachable("\(endpoint) is not a daemon's request socket; check the endpoint") }

    func explain(_ failure: Monitor.Event) -> ClientError {
        guard endpoint.path == nil else { return wrongSocket }
        guard let keys else {
            let verb = failure == .handshakeCut ? "hung up, so it probably takes" : "takes"
            return .unreachable("\(endpoint) \(verb) only clients with a key; make one with `cupcake keys new`")
        }
        switch failure {
        case .keyRefused:
            return .unreachable(
                "\(endpoint) does not know this client's key, \(keys.secret.publicKey.z85); "
                    + "ask its administrator to add it with `cupcake keys add`")
        case .mechanismMismatch:
            return .unreachable("\(endpoint) does not use keys; connect without a profile, or check the endpoint")
        default:
            // A server without keys may hang up before it has said so.
            return .unreachable(
                "\(endpoint) hung up, so the profile's server key is probably wrong; "
                    + "compare it with `cupcake keys list` on the server, which shows none if it does not use keys")
        }
    }
}
