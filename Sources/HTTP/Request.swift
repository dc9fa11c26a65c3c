import CMicroHTTPD
import SystemCalls

/// An HTTP request with its whole body.
package struct Request: Sendable {
    /// The size of the largest body that is kept.
    package static let maxBodyBytes = 64 << 10

    /// The method, such as `GET`.
    package let method: String
    /// The path's segments, unescaped.
    package let path: [String]
    /// The query's parameters in the order they were sent, unescaped.
    package let query: [(name: String, value: String)]
    /// The headers by lower-case name. The values of a repeated header are joined into one.
    package let headers: [String: String]
    /// The peer's address or, if the peer is a proxy on this machine, the address that it forwarded.
    package let address: ClientAddress
    /// Whether a proxy on this machine says that the request came over TLS.
    package let isSecure: Bool
    /// The body, or nil if it was larger than `maxBodyBytes`.
    package private(set) var body: [UInt8]? = []

    init(_ connection: OpaquePointer?, method: String, path: String, peer: ClientAddress) {
        self.method = method
        self.path = path.split(separator: "/").map { unescaped(String($0)) }
        query = values(.GET_ARGUMENT_KIND, of: connection).map { (unescaped($0), unescaped($1)) }
        headers = values(.HEADER_KIND, of: connection).reduce(into: [:]) { headers, header in
            let name = header.name.lowercased()
            let separator = name == "cookie" ? "; " : ", "
            headers[name] = headers[name].map { $0 + separator + header.value } ?? header.value
        }
        // The proxy wrote only the last entry. Any earlier ones came from the client, which may have made them up.
        let forwarded = headers["x-forwarded-for"]?.split { $0 == "," || $0 == " " }.last
        let forwardedAddress = forwarded.flatMap { ClientAddress(String($0)) }
        address = peer.isLocal ? forwardedAddress ?? peer : peer
        isSecure = peer.isLocal && headers["x-forwarded-proto"] == "https"
    }

    /// Returns the value of every cookie with this name. A browser sends several if their domains or paths differ.
    ///
    /// libmicrohttpd's own parser is not used, because one malformed cookie makes it drop or misread the others, and
    /// any site on a neighbouring host name can set such a cookie.
    package func cookies(named name: String) -> [String] {
        let prefix = name + "="
        return items(ofHeader: "cookie", separatedBy: ";").filter { $0.hasPrefix(prefix) }.map { cookie in
            let value = cookie.dropFirst(prefix.count)
            let isQuoted = value.first == "\"" && value.last == "\""
            return String(isQuoted ? value.dropFirst().dropLast() : value)
        }
    }

    /// Whether `If-None-Match` names this entity tag, by the weak comparison that RFC 9110 requires for that header.
    package func hasCachedCopy(withEntityTag tag: String) -> Bool {
        items(ofHeader: "if-none-match", separatedBy: ",").contains { $0 == "*" || $0.trimmingPrefix("W/") == tag }
    }

    /// Splits a header's value, and removes the white space around each item.
    private func items(ofHeader name: String, separatedBy separator: Unicode.Scalar) -> [Substring] {
        headers[name, default: ""].unicodeScalars.split(separator: separator).map { scalars in
            var item = Substring(scalars).drop(while: \.isWhitespace)
            while item.last?.isWhitespace == true { item.removeLast() }
            return item
        }
    }

    mutating func appendToBody(_ bytes: UnsafeRawBufferPointer) {
        guard let size = body?.count, size + bytes.count <= Self.maxBodyBytes else { return discardBody() }
        body?.append(contentsOf: bytes)
    }

    mutating func discardBody() { body = nil }
}

private typealias NamedValues = [(name: String, value: String)]

private func values(_ kind: MHD_ValueKind, of connection: OpaquePointer?) -> NamedValues {
    var pairs: NamedValues = []
    _ = withUnsafeMutablePointer(to: &pairs) { pairs in
        MHD_get_connection_values(
            connection, kind,
            { pairs, _, name, value in
                let pair = (name.map(String.init(cString:)) ?? "", value.map(String.init(cString:)) ?? "")
                pairs?.assumingMemoryBound(to: NamedValues.self).pointee.append(pair)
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
