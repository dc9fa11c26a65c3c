import Glibc

/// The default paths. The daemon and the client both take them from here, so that they find each other.
package enum Places {
    package static let serviceSocket = "/run/cupcaked/requests.sock"
    package static let serviceSettings = "/etc/cupcaked/cupcaked.json"

    package static var dataDirectory: String { directory("XDG_DATA_HOME", or: ".local/share") + "/cupcaked" }

    package static var settings: String { directory("XDG_CONFIG_HOME", or: ".config") + "/cupcaked/cupcaked.json" }

    package static var profile: String { directory("XDG_CONFIG_HOME", or: ".config") + "/cupcake/profile.json" }

    /// Where the client keeps the leases of the orders that this user has taken.
    package static var leases: String { directory("XDG_STATE_HOME", or: ".local/state") + "/cupcake/leases" }

    /// Where the client keeps favorites for working without the daemon.
    package static var favorites: String { directory("XDG_STATE_HOME", or: ".local/state") + "/cupcake/favorites" }

    package static var socket: String {
        let base = absolutePath(in: "XDG_RUNTIME_DIR") ?? directory("XDG_STATE_HOME", or: ".local/state")
        return base + "/cupcaked/requests.sock"
    }

    private static func directory(_ variable: String, or underHome: String) -> String {
        let home = environment("HOME") ?? getpwuid(geteuid()).map { String(cString: $0.pointee.pw_dir) } ?? ""
        return absolutePath(in: variable) ?? "\(home)/\(underHome)"
    }

    /// The XDG specification says that a relative path must be ignored.
    private static func absolutePath(in variable: String) -> String? {
        environment(variable).flatMap { $0.hasPrefix("/") ? $0 : nil }
    }
}
