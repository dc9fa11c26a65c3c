import CupcakeCore
import CupcakeProtocol
import JSON
import Posix
import SettingsFile
import ZeroMQ

/// Where the settings come from: a file, and the flags that override it.
package struct SettingsSource: Sendable {
    /// Nil for the defaults.
    package let file: String?
    let dataDirectory: String?
    let listen: [String]
    let feed: [String]

    package init(file: String?, dataDirectory: String?, listen: [String] = [], feed: [String] = []) {
        self.file = file.map { Path.absolute($0) }
        self.dataDirectory = dataDirectory.map { Path.absolute($0) }
        self.listen = listen
        self.feed = feed
    }
}

/// The settings, and the files that they name, all read and found sound.
package struct Settings: Sendable {
    package internal(set) var dataDirectory = Places.dataDirectory
    var listen: [Endpoint] = []
    var feed: [Endpoint] = []
    /// Nil for any free port.
    var customerFeedPort: UInt16?
    var tillFeedPort: UInt16?
    var writesOrderFiles = true
    /// The records between two checkpoints. Only tests change it.
    var checkpointSpacing = Checkpointer.usualSpacing
    var allowsPlainTCP = false
    var cluster: ClusterSettings?
    var resortsFile: String?
    var secretKeyFile: String?
    var clientsFile: String?

    /// The file's sections that the journal holds too. `SettingsKeeper` decides what of them is in force.
    var shopSections = JSONTree.empty
    var namesTimeZone = false
    var catalog = ResortCatalog()
    var secretKey: CurveKey?
    /// By public key, in Z85.
    var clients: [String: ClientList.Client] = [:]
    /// What a cluster's nodes compare.
    var digests: [String: String] = [:]

    /// The defaults, without endpoints or resorts.
    init() {}

    /// Only the settings file, which is all that the commands on a data directory need.
    package init(fileOf source: SettingsSource) throws(Failure) {
        if let path = source.file {
            try Self.read(path) { json throws(Refusal) in try read(json, in: Path.directory(of: path)) }
        }
        dataDirectory = source.dataDirectory ?? dataDirectory
    }

    package init(_ source: SettingsSource) throws(Failure) {
        try self.init(fileOf: source)
        do {
            if !source.listen.isEmpty { listen = try source.listen.map { try Endpoint($0) } }
            if !source.feed.isEmpty { feed = try source.feed.map { try Endpoint($0) } }
            if listen.isEmpty { listen = [try Endpoint("ipc://\(Places.socket)")] }
            if feed.isEmpty { feed = try Self.feeds(beside: listen) }
        } catch { throw Failure(.badSettings, "\(error)") }
        try checkEndpoints()
        try checkZoneVariable()
        let resorts = try resortsFile.map { path throws(Failure) in try Self.read(path, Catalog.read) }
        catalog = ResortCatalog(resorts ?? Catalog.builtIn)
        secretKey = try secretKeyFile.map(Self.secretKey)
        try readClients()
        if cluster != nil { digests = makeDigests() }
    }

    private func checkZoneVariable() throws(Failure) {
        guard !namesTimeZone, let zone = environment("TZ"), !LocalTime.isUsableAsVariable(zone) else {
            return
        }
        throw Failure(.badSettings, "TZ=\(zone) is an unknown time zone; correct it, or install the package tzdata")
    }

    private mutating func readClients() throws(Failure) {
        // The list is missing until the first client is added.
        guard let clientsFile, !Permissions.isMissing(clientsFile) else { return }
        let list = try Self.read(clientsFile) { json throws(Refusal) in
            try ClientList(json: json) { CurveKey(z85: $0) != nil }
        }
        for client in list.clients { clients[client.publicKey] = client }
    }

    /// The settings that differ here, and that a running daemon cannot take up.
    func needingRestart(since running: Settings) -> [String] {
        let isSame: KeyValuePairs = [
            "dataDirectory": dataDirectory == running.dataDirectory, "listen": listen == running.listen,
            "feed": feed == running.feed, "customerFeedPort": customerFeedPort == running.customerFeedPort,
            "tillFeedPort": tillFeedPort == running.tillFeedPort, "cluster": cluster == running.cluster,
            "storage.orderFiles": writesOrderFiles == running.writesOrderFiles,
            "security.secretKeyFile": secretKey == running.secretKey,
        ]
        return isSame.filter { !$0.value }.map(\.key)
    }

    /// Checks what a start would otherwise be the first to find out.
    package func checkAgainstThisMachine() throws(Failure) {
        for case .tcp(let host, _) in listen + feed where !Endpoint.canBind(host: host) {
            throw Failure(
                .badSettings, "\(host) cannot be bound; give an IP address, a network interface, localhost or *")
        }
    }

    private static func read<Value>(_ path: String, _ read: (JSON) throws(Refusal) -> Value) throws(Failure) -> Value {
        do { return try readSettingsFile(path, read) } catch { throw Failure(.badSettings, lines: error.lines) }
    }

    private static func text(of path: String) throws(Failure) -> [UInt8] {
        do { return try TextFile.contents(of: path) } catch { throw Failure(.badSettings, error.description) }
    }

    private static func secretKey(in path: String) throws(Failure) -> CurveKey {
        guard let key = CurveKey(z85: String(decoding: try text(of: path).filter { $0 > 0x20 }, as: UTF8.self)) else {
            throw Failure(.badSettings, "\(path) is not a secret key; make one with `cupcake keys new --server FILE`")
        }
        return key
    }

    /// One for each transport, so that every caller can also subscribe.
    private static func feeds(beside listen: [Endpoint]) throws(Endpoint.Invalid) -> [Endpoint] {
        var feeds: [Endpoint] = []
        if let path = listen.compactMap(\.path).first {
            let sibling = path.hasSuffix("/requests.sock") ? "\(Path.directory(of: path))/feed.sock" : "\(path).feed"
            feeds.append(try Endpoint("ipc://\(sibling)"))
        }
        for case .tcp(let host, _) in listen where !feeds.contains(.tcp(host: host, port: nil)) {
            feeds.append(.tcp(host: host, port: nil))
        }
        return feeds.contains(.tcp(host: "*", port: nil))
            ? feeds.filter { $0.path != nil } + [.tcp(host: "*", port: nil)] : feeds
    }

    var customersFeed: [Endpoint] { keyedFeed(on: customerFeedPort) }

    var tillsFeed: [Endpoint] { keyedFeed(on: tillFeedPort) }

    /// Where keys without an owner's rights subscribe: on each host that has a feed on tcp. Without keys there is none.
    private func keyedFeed(on port: UInt16?) -> [Endpoint] {
        var endpoints: [Endpoint] = []
        for case .tcp(let host, _) in feed where secretKeyFile != nil {
            let endpoint = Endpoint.tcp(host: host, port: port)
            if !endpoints.contains(endpoint) { endpoints.append(endpoint) }
        }
        return endpoints
    }

    private func checkEndpoints() throws(Failure) {
        var seen: Set<Endpoint> = []
        for endpoint in listen + feed + customersFeed + tillsFeed {
            guard seen.insert(endpoint).inserted || endpoint.description.hasSuffix(":*") else {
                throw Failure(.badSettings, "\(endpoint) is given twice; each socket needs an endpoint of its own")
            }
            guard endpoint.isLocal || secretKeyFile != nil || allowsPlainTCP else {
                throw Failure(
                    .badSettings,
                    "\(endpoint) would be open to the network, unencrypted; set security.secretKeyFile and "
                        + "security.clientsFile, use 127.0.0.1, or accept the risk with security.allowPlainTCP")
            }
        }
    }
}
