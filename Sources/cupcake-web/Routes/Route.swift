import CupcakeProtocol
import HTTP

/// One method and path of the API: who may use it, where its arguments come from, and what it does.
struct Route: Sendable {
    enum Access: Sendable {
        /// Everyone has a customer's rights, staff included.
        case anyone
        /// Staff have their own rights, and everyone else has a customer's.
        case anyoneOrStaff
        /// The request must have a `Favorites-Secret` header, and has the rights of that list's owner.
        case favoritesOwner
        case staff
    }

    /// Where the body goes in the request to the daemon.
    enum Body: Sendable {
        /// The route takes no body.
        case none
        /// The body's members are arguments.
        case members
        /// The body is the argument `order`, whole.
        case order
        /// The body's members and the path's go into an object, which is the argument of this name.
        case inside(StaticString)
    }

    typealias Handler = @Sendable (RouteContext) async throws -> HTTPResponse

    let method: String
    /// The path. One of its segments may be a placeholder such as `{id}`, which matches any text.
    let pattern: String
    let access: Access
    /// The operation that the route's arguments are for, unless the gateway reads them itself.
    let operation: (any Operation.Type)?
    /// The argument that the placeholder stands for.
    let pathName: StaticString?
    /// The arguments that the query may have.
    let queryNames: [StaticString]
    let body: Body
    /// Whether the `Idempotency-Key` header is the argument `key`.
    let takesKey: Bool
    let handle: Handler
    /// The pattern's segments, with nil for the placeholder.
    private let segments: [String?]

    /// Without `handle`, the route asks the daemon for `operation` and responds with its reply.
    init(
        _ method: String, _ pattern: String, _ access: Access, _ operation: (any Operation.Type)? = nil,
        path: StaticString? = nil, query: [StaticString] = [], body: Body = .none, takesKey: Bool = false,
        handle: Handler? = nil
    ) {
        self.method = method
        self.pattern = pattern
        self.access = access
        self.operation = operation
        pathName = path
        queryNames = query
        self.body = body
        self.takesKey = takesKey
        if let handle {
            self.handle = handle
        } else if let operation {
            self.handle = { try await $0.relay(operation) }
        } else {
            preconditionFailure("\(method) \(pattern) has neither an operation nor a handler")
        }
        segments = pattern.split(separator: "/").map { $0.hasPrefix("{") ? nil : String($0) }
    }

    /// The most bytes in its body.
    var bodyLimit: Int { Request.limit(forOperation: operation?.protocolName) }

    func matches(_ path: [String]) -> Bool {
        segments.count == path.count && zip(segments, path).allSatisfy { $0 == nil || $0 == $1 }
    }

    /// Returns the segment of a matching path that stands for the placeholder, if the pattern has one.
    func parameter(in path: [String]) -> String? { segments.firstIndex(of: nil).map { path[$0] } }
}
