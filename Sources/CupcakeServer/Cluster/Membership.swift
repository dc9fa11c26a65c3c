import JSON
import Journal
import Posix

/// The file that says that a data directory is a cluster's. While it is there, the daemon does not start alone, so a
/// slip in the settings cannot make a second writer.
struct Membership: Equatable {
    static let path = "cluster"

    let shop: String
    let shopID: String

    /// Nil only if there is no file. A broken one still means that the directory is a cluster's.
    static func read(from disk: any Disk) throws(SystemError) -> Membership? {
        guard let text = try disk.contents(of: path) else { return nil }
        let json = try? JSON(parsing: text)
        return Membership(shop: json?["shop"]?.string ?? "", shopID: json?["id"]?.string ?? "")
    }

    /// Throws if the directory is a cluster's. `advice` says what to do in place of leaving.
    static func requireNone(on disk: any Disk, status: Failure.Status, advice: String) throws {
        guard let membership = try read(from: disk) else { return }
        throw Failure(
            status,
            "\(disk.location) belongs to shop \"\(membership.shop)\" of a cluster; \(advice), or run `cupcaked leave` to use it alone"
        )
    }

    func write(to disk: any Disk) throws(SystemError) {
        let text = JSONWriter.object {
            $0.member("shop", shop)
            $0.member("id", shopID)
        }
        try disk.replace(Self.path, with: text + [0x0A])
    }
}

extension Maintenance {
    /// A node's journal must stay a copy of the database's log.
    func requireNoCluster() throws {
        try Membership.requireNone(
            on: disk, status: .other,
            advice: disk.adviceOnDamage)
    }

    package func leave() throws -> [String] {
        guard let membership = try Membership.read(from: disk) else {
            return ["\(disk.location) is in no cluster; nothing was changed."]
        }
        let report = try verify()
        try disk.remove(Membership.path)
        try disk.syncDirectory(".")
        return report + [
            "It has left shop \"\(membership.shop)\", and lacks whatever the cluster took after this node stopped.",
            "Take cluster out of the settings before you start it. Stop every other node, or there will be two shops.",
        ]
    }
}
