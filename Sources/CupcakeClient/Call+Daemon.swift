import CupcakeCore
import CupcakeProtocol
import JSON

/// What the daemon says of itself and of the caller.
public struct Greeting: Equatable, Sendable {
    public let protocolVersion: Int
    public let version: String
    public let isStaff: Bool
    /// Whose favorites the caller gets when it names nobody.
    public let user: String
    /// The day in the daemon's time zone.
    public let today: Day
    /// The feed's endpoint on the caller's transport, as the daemon bound it.
    let feed: String?
}

/// The outcome of a reload that succeeded.
public struct Reloaded: Equatable, Sendable {
    /// Settings that have changed but take a restart.
    public let needsRestart: [String]
}

extension Call where Value == Greeting {
    public static var hello: Call {
        Call(.hello) { json in
            guard let protocolVersion = json["protocol"]?.int, let version = json["version"]?.string,
                let user = json["user"]?.string, let today = json["today"].flatMap(Day.init(json:))
            else { return nil }
            return Greeting(
                protocolVersion: protocolVersion, version: version, isStaff: json["role"]?.string == "staff",
                user: user,
                today: today, feed: json["feed"]?.string)
        }
    }
}

extension Call where Value == DaemonStatus {
    public static var status: Call { Call(.status, decode: DaemonStatus.init(json:)) }
}

extension Call where Value == Reloaded {
    public static var reload: Call {
        Call(.reload) { $0["needsRestart"]?.all(\.string).map(Reloaded.init) }
    }
}
