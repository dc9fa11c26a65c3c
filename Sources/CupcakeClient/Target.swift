import Posix
import ZeroMQ

/// Which daemon to talk to, and what to tell a user who cannot reach it.
struct Target: Sendable {
    /// Several are the nodes of one cluster.
    let endpoints: [Endpoint]
    /// Which of them is in use. The socket thread moves it on.
    private let position = Locked(0)
    private(set) var keys: (server: CurveKey, secret: CurveKey)?
    /// The service's endpoint, if both it and the user's own daemon answered the search for a daemon.
    private(set) var otherEndpoint: String?
    private let placesTried: [String]

    init(endpoint given: String?, profile named: String?) throws(ClientError) {
        let path = named ?? environment("CUPCAKE_PROFILE") ?? (Path.exists(Places.profile) ? Places.profile : nil)
        let profile = try path.map { path throws(ClientError) in try Profile(path: path) }
        let chosen =
            given ?? (named == nil ? nil : profile?.endpoint) ?? environment("CUPCAKE_ENDPOINT") ?? profile?.endpoint
        guard let chosen else {
            let usual = [Places.socket, Places.serviceSocket]
            let errors = usual.map(UnixSocket.obstacle)
            // If none answers, take the one whose error will tell the user most.
            let best =
                errors.firstIndex(of: nil) ?? errors.firstIndex { $0?.isPermissionDenied == true }
                ?? errors.firstIndex { $0?.isConnectionRefused == true }
            endpoints = [.ipc(path: usual[best ?? 0])]
            otherEndpoint = usual[0] != usual[1] && errors == [nil, nil] ? "ipc://\(usual[1])" : nil
            placesTried = usual.map { "ipc://\($0)" }
            return
        }
        endpoints = try Self.endpoints(in: chosen)
        placesTried = endpoints.map(\.description)
        guard endpoints[0].path == nil, let server = profile?.serverKey, let secret = profile?.secretKey else { return }
        keys = (server, secret)
    }

    /// A comma separates two endpoints only where another begins, since a socket's path may have one too.
    private static func endpoints(in list: String) throws(ClientError) -> [Endpoint] {
        var texts: [String] = []
        for piece in list.split(separator: ",", omittingEmptySubsequences: false) {
            let text = piece.drop(while: \.isWhitespace)
            if let last = texts.last, last.hasPrefix("ipc://"), !text.hasPrefix("ipc://"), !text.hasPrefix("tcp://") {
                texts[texts.count - 1] += "," + piece
            } else {
                texts.append(String(text))
            }
        }
        let endpoints = try texts.map { text throws(ClientError) in
            let endpoint: Endpoint
            do throws(Endpoint.Invalid) { endpoint = try Endpoint(text) } catch {
                throw .misconfigured(error.description)
            }
            guard case .tcp(let host, let port) = endpoint, host == "*" || port == nil else { return endpoint }
            throw .misconfigured("\(text) is for listening; name a host and a port")
        }
        guard Set(endpoints.map { $0.path == nil }).count == 1 else {
            throw .misconfigured(
                "\(list) mixes ipc and tcp, so a retry would arrive as another caller and place its order again; use one kind"
            )
        }
        return endpoints
    }

    /// Tells this daemon, and who this client is to it, from others. It is the same whether or not the daemon answers.
    var identity: String {
        keys.map { "\($0.server.z85) \($0.secret.publicKey.z85)" } ?? placesTried.sorted().joined(separator: " ")
    }

    /// The endpoint in use.
    var endpoint: Endpoint { endpoints[position.withLock { $0 }] }

    func moveToNextEndpoint() { position.withLock { $0 = ($0 + 1) % endpoints.count } }

    var socketOptions: [Socket.Option] {
        [.keepAlive, .sendQueue(0)] + (keys.map { [.curveClient(serverKey: $0.server, secretKey: $0.secret)] } ?? [])
    }

    /// Returns the feed that `hello` named. Over tcp its host is replaced by the one that this client dialled.
    func feed(named text: String) -> Endpoint? {
        let feed = try? Endpoint(text)
        guard case .tcp(let host, _) = endpoint, case .tcp(_, let port) = feed else { return feed }
        return .tcp(host: host, port: port)
    }

    /// The error for a socket file that is missing or forbidden. libzmq would go on trying it without reporting why.
    var socketFileError: ClientError? {
        guard endpoints.allSatisfy({ $0.path.flatMap(Permissions.writeError) != nil }), let path = endpoint.path,
            let error = Permissions.writeError(at: path)
        else { return nil }
        guard error.isPermissionDenied else { return noDaemon }
        let user = Permissions.userName ?? "$USER"
        let group = path == Places.serviceSocket ? "cupcake" : Permissions.groupThatMayWrite(to: path)
        let remedy = group.map {
            "join the group \($0) (sudo adduser \(user) \($0)) and log in again"
        }
        return .unreachable("permission denied on \(endpoint); \(remedy ?? "you need write permission on the socket")")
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
