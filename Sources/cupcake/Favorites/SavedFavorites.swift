import Arguments
import CupcakeClient
import CupcakeProtocol
import JSON
import Posix

extension Option {
    static let offline = Option("offline", help: "Go on without the daemon if it does not answer within 2 seconds")
}

/// What this user's machine keeps for working without the daemon: the list that `--user` names, and the catalog.
struct SavedFavorites {
    let list: OfflineFavorites
    private let session: Session
    private let catalogPath: String

    init(_ session: Session) throws {
        let (client, user) = (try session.client, session.given.value(.user))
        let directory = "\(Places.favorites)/\(client.identity)"
        self.session = session
        catalogPath = "\(directory)/catalog.json"
        let name = user.map { "list-\(Token(hashOfName: $0))" } ?? "own-list"
        list = try OfflineFavorites(client: client, file: "\(directory)/\(name).json", user: user)
    }

    // MARK: With the daemon

    /// Fetches the catalog and sends the changes that wait, so that they come before any that this command makes.
    func connect() async throws -> (catalog: [Resort], refused: [RefusedChange]) {
        do {
            let catalog = try await session.fetch(.resorts())
            save(catalog)
            return (catalog, try await sendWaitingChanges(naming: catalog))
        } catch {
            var failure = CommandError(error)
            if let count = try? list.state.waiting.count, count > 0 {
                failure.details.append("\(Self.waitingSummary(count)); `cupcake favorites list --offline` shows which")
            }
            throw failure
        }
    }

    /// Returns the changes that were refused, after warning of each.
    @discardableResult
    func sendWaitingChanges(naming catalog: [Resort]) async throws -> [RefusedChange] {
        let count: Int
        do { count = try list.state.waiting.count } catch {
            Screen.error.warn("any changes made with --offline stay unsent: \(error)")
            return []
        }
        // When two daemons answer, a command that only reads must change neither.
        guard count > 0, try session.client.otherEndpoint == nil else { return [] }
        let refused = try await list.sync().refused
        Screen.error.say(["Sent \(counted(count, "waiting change"))."])
        warn(of: refused, in: catalog)
        return refused
    }

    /// Saves the daemon's list for a later `--offline`. A command that has done its work does not fail over this.
    func refresh() async { _ = try? await list.fetch() }

    // MARK: With or without it

    /// Brings what is saved up to date if the daemon answers. The catalog is nil if it has never been fetched.
    func connectIfPossible() async throws -> (catalog: [Resort]?, isConnected: Bool) {
        do {
            let catalog = try await connect().catalog
            _ = try await list.fetch()
            return (catalog, true)
        } catch {
            let failure = CommandError(error)
            guard failure.status == .unknownOutcome || failure.refusal?.isRetryable == true else { throw failure }
            Screen.error.warn("working offline: \(failure.message)")
            return (savedCatalog, false)
        }
    }

    func warn(of refused: [RefusedChange], in catalog: [Resort]) {
        for entry in refused {
            Screen.error.warn("could not \(Self.describe(entry.change, in: catalog)): \(entry.refusal)")
        }
    }

    /// Prints a state, as JSON or as these lines and then the changes that wait.
    func show(_ state: OfflineFavorites.State, changed: Bool? = nil, lines: [Line], in catalog: [Resort]) throws {
        let json = JSONWriter.text { writer in
            writer.member("ok", true)
            writer.member("resorts", state.resorts)
            writer.member("changed", changed)
            writer.objects("waiting", state.waiting) { writer, change in
                writer.member("resort", change.resort)
                writer.member("favorite", change.isFavorite)
            }
        }
        var waiting = state.waiting.map { Line("  " + Self.describe($0, in: catalog)) }
        if !waiting.isEmpty { waiting.insert(Line(Self.waitingSummary(waiting.count) + ":", .caution), at: 0) }
        try session.show(json: json, or: lines + waiting)
    }

    private static func waitingSummary(_ count: Int) -> String {
        "\(counted(count, "change")) waiting for `cupcake favorites sync`"
    }

    private static func describe(_ change: DeviceChange, in catalog: [Resort]) -> String {
        "\(change.isFavorite ? "add" : "remove") \(catalog.name(of: change.resort))"
    }

    // MARK: The catalog

    private var savedCatalog: [Resort]? {
        (try? JSON(parsing: File(catalogPath).readAll(limit: 64 << 20))).flatMap(ListResorts.Reply.init)?.resorts
    }

    private func save(_ catalog: [Resort]) {
        guard catalog != savedCatalog else { return }
        try? Path.makeDirectories(Path.directory(of: catalogPath))
        let text = JSONWriter.object(ListResorts.Reply(catalog).writeMembers)
        try? AtomicFile.write(text, to: catalogPath, access: .owner, mayReplace: true)
    }
}
