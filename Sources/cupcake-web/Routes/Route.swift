import HTTP

/// One method and path of the API, with who may use it and what it does.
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

    typealias Handler = @Sendable (RequestContext) async throws -> Response

    let method: String
    /// The path. One of its segments may be a placeholder such as `{id}`, which matches any text.
    let pattern: String
    let access: Access
    /// The query parameters that the handler reads. Any other is reported in a warning.
    let queryNames: [String]
    let handle: Handler
    /// The pattern's segments, with nil for the placeholder.
    private let segments: [String?]

    init(_ method: String, _ pattern: String, _ access: Access, query: [String] = [], handle: @escaping Handler) {
        self.method = method
        self.pattern = pattern
        self.access = access
        self.handle = handle
        queryNames = query
        segments = pattern.split(separator: "/").map { $0.hasPrefix("{") ? nil : String($0) }
    }

    func matches(_ path: [String]) -> Bool {
        segments.count == path.count && zip(segments, path).allSatisfy { $0 == nil || $0 == $1 }
    }

    /// Returns the segment of a matching path that stands for the placeholder, or "" if the pattern has none.
    func parameter(in path: [String]) -> String {
        segments.firstIndex(of: nil).map { path[$0] } ?? ""
    }
}
