import CupcakeProtocol
import JSON
import Posix

/// The file in which a device keeps a list. Any number of threads and programs may share it.
struct FavoritesFile: Sendable {
    private static let largestSize = 16 << 20

    let path: String

    /// A missing file is an empty list.
    func read() throws(ClientError) -> KeptFavorites {
        guard Path.exists(path) else { return KeptFavorites() }
        let text: [UInt8]
        do { text = try File(path).readAll(limit: Self.largestSize) } catch { throw .misconfigured(error.description) }
        guard let kept = (try? JSON(parsing: text)).flatMap(KeptFavorites.init(json:)) else {
            throw .misconfigured("\(path) is damaged, or does not hold favorites; move it away to start afresh")
        }
        return kept
    }

    /// Reads, changes and writes the file under a lock. It is on disk when this returns.
    func update(_ change: (inout KeptFavorites) throws(ClientError) -> Void) throws(ClientError) -> KeptFavorites {
        let lock: File
        do {
            try Path.makeDirectories(Path.directory(of: path))
            lock = try File.lockFile(at: path + ".lock")
            try lock.lock()
        } catch { throw .misconfigured(error.description) }
        defer { withExtendedLifetime(lock) {} }

        let old = try read()
        var new = old
        try change(&new)
        guard new != old else { return new }
        do {
            try AtomicFile.write(JSONWriter.object(new.writeMembers), to: path, access: .owner, mayReplace: true)
        } catch { throw .misconfigured(error.description) }
        return new
    }
}
