import CMicroHTTPD

package struct Request: Sendable {
    package static let largestBody = 64 << 10

    package let method: String
    /// The path's segments, unescaped.
    package let path: [String]
    package let query: [String: String]
    /// By lower-case name.
    package let headers: [String: String]
    package let cookies: [String: String]
    /// The peer, or whom a proxy on this machine says it speaks for.
    package let address: Address
    /// Whether a proxy on this machine says that the request came over TLS.
    package let isSecure: Bool
    /// Nil if it was over the limit.
    package private(set) var body: [UInt8]? = []

    init(_ connection: OpaquePointer?, method: String, path: String, peer: Address) {
        self.method = method
        self.path = path.split(separator: "/").map { unescaped(String($0)) }
        query = Dictionary(values(.GET_ARGUMENT_KIND, of: connection).map { (unescaped($0), unescaped($1)) }) { $1 }
        headers = Dictionary(values(.HEADER_KIND, of: connection).map { ($0.lowercased(), $1) }) { "\($0), \($1)" }
        cookies = Dictionary(values(.COOKIE_KIND, of: connection)) { $1 }
        // Only the last entry is the proxy's own. The others are the client's word.
        let forwarded = headers["x-forwarded-for"]?.split { $0 == "," || $0 == " " }.last
        address = (peer.isLocal ? forwarded.flatMap { Address(String($0)) } : nil) ?? peer
        isSecure = peer.isLocal && headers["x-forwarded-proto"] == "https"
    }

    mutating func receive(_ bytes: UnsafeRawBufferPointer) {
        if (body?.count ?? 0) + bytes.count > Self.largestBody { dropBody() } else { body?.append(contentsOf: bytes) }
    }

    mutating func dropBody() { body = nil }
}

private func values(_ kind: MHD_ValueKind, of connection: OpaquePointer?) -> [(String, String)] {
    var pairs: [(String, String)] = []
    _ = withUnsafeMutablePointer(to: &pairs) { pairs in
        MHD_get_connection_values(
            connection, kind,
            { pairs, _, name, value in
                let pair = (name.map(String.init(cString:)) ?? "", value.map(String.init(cString:)) ?? "")
                pairs?.assumingMemoryBound(to: [(String, String)].self).pointee.append(pair)
                return .YES
            }, pairs)
    }
    return pairs
}

private func unescaped(_ text: String) -> String {
    var bytes = Array(text.utf8CString)
    let count = MHD_http_unescape(&bytes)
    return String(decoding: bytes.prefix(count).map(UInt8.init(bitPattern:)), as: UTF8.self)
}
