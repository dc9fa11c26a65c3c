import CupcakeCore
import CupcakeProtocol
import JSON
import Posix
import ZeroMQ

/// Everything that the daemon has bound.
final class Sockets: Outlet {
    private(set) var authenticator: Authenticator?
    private(set) var doors: [Door] = []
    private(set) var feeds: [Feed] = []

    init(_ settings: Settings) throws(SystemError) {
        let context = try Context()
        authenticator = settings.secretKey == nil ? nil : try Authenticator(in: context)
        for trust in [.local, settings.secretKey.map(Trust.curve) ?? .anonymous] {
            let listen = settings.listen.filter { ($0.path != nil) == (trust == .local) }
            let feed = settings.feed.filter { ($0.path != nil) == (trust == .local) }
            if !listen.isEmpty { doors.append(try Door(listen, trust: trust, in: context)) }
            if !feed.isEmpty { feeds.append(try Feed(feed, trust: trust, in: context)) }
            if let first = listen.first, feed.isEmpty {
                Log.warning("callers on \(first) cannot watch anything; add an endpoint of that kind to feed")
            }
        }
    }

    var description: String {
        let names = [doors.flatMap(\.endpoints), feeds.flatMap(\.endpoints)].map {
            $0.map(\.description).joined(separator: " and ")
        }
        return "requests on \(names[0]), feed on \(names[1])"
    }

    /// The feed on the same transport.
    func feed(besideDoor index: Int) -> Endpoint? {
        feeds.flatMap(\.endpoints).first { ($0.path != nil) == (doors[index].trust == .local) }
    }

    func send(_ reply: Bytes, to route: Route) -> Bool { doors[route.door].send(reply, envelope: route.envelope) }

    func isSwamped(_ route: Route) -> Bool { doors[route.door].isSwamped(envelope: route.envelope) }

    func publish(_ change: Change, at position: FeedPosition) {
        for feed in feeds { feed.publish(change, at: position) }
    }

    /// Returns once the last replies have been sent, or have had their time.
    func close() { (doors, feeds, authenticator) = ([], [], nil) }
}
