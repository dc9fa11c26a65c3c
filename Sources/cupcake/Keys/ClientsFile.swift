import Arguments
import CupcakeClient
import CupcakeProtocol
import JSON
import Posix
import ZeroMQ

/// The daemon's list of clients. It is a file, so that only someone who may write that can let a client in.
struct ClientsFile {
    static let option = Option(
        "clients", value: "FILE", help: "Use this list of clients, and leave the daemon alone", completion: .file)

    let path: String
    /// Nil with `--clients`, since only the daemon knows its key.
    let serverKey: String?
    private let session: Session

    init(_ session: Session) async throws {
        self.session = session
        if let given = session.given.value(Self.option) {
            path = Path.absolute(given)
            serverKey = nil
            return
        }
        guard try session.client.endpoint.hasPrefix("ipc://") else {
            throw UsageError("keys are kept on the daemon's machine; run this there, with its ipc:// endpoint")
        }
        let status = try await session.fetch(.status)
        guard let file = status.clientsFile else {
            throw CommandError(.refused, "the daemon has no list of clients; set security.clientsFile, and restart it")
        }
        path = file
        serverKey = status.serverKey
    }

    func read() throws -> [ClientList.Client] {
        guard !Permissions.isMissing(path) else { return [] }
        let json = try JSON(savedAt: path)
        do { return try ClientList(json: json) { CurveKey(z85: $0) != nil }.clients } catch {
            throw CommandError(malformedFile: path, error.message)
        }
    }

    /// Changes the file, has the daemon read it, and prints what `change` returns.
    func edit(_ change: (inout [ClientList.Client]) throws -> Line) async throws {
        var list = ClientList()
        let outcome: Line
        do {
            // Two edits at once could bring a revoked key back. An edit replaces the file, so its directory is locked.
            let directory = try File(Path.directory(of: path))
            defer { withExtendedLifetime(directory) {} }
            guard try directory.tryLock() else { throw CommandError(.refused, "\(path) is being changed; try again") }
            list.clients = try read()
            outcome = try change(&list.clients)
            // The daemon runs as another user, and must be able to read the file.
            try save(list.text, to: path, access: .everyone)
        } catch let error as SystemError where error.isPermissionDenied {
            throw CommandError(.refused, "\(error); run this with sudo")
        }
        if session.given.has(Self.option) {
            Screen.error.say(["This takes effect at the next `cupcake reload`."])
        } else {
            try await reload()
        }
        try session.show(json: json(list.clients), or: [outcome])
    }

    private func reload() async throws {
        do { _ = try await session.fetch(.reload) } catch {
            var failure = CommandError(error)
            failure.details = ["\(path) is changed, but that has no effect until `cupcake reload` succeeds."]
            throw failure
        }
    }

    func json(_ clients: [ClientList.Client]) -> String {
        JSONWriter.text { writer in
            writer.member("ok", true)
            writer.member("serverKey", serverKey)
            writer.array("clients", clients) { $0.object($1.writeMembers) }
        }
    }
}
