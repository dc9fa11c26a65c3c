import Posix

/// An HTTP request with its whole body.
package struct HTTPRequest: Sendable {
    /// The size of the largest body that is kept, unless the server's owner allows a request more.
    package static let maxBodyBytes = 64 << 10

    /// The method, such as `GET`.
    package let method: String
    /// The path's segments, unescaped.
    package let path: [String]
    /// The query's parameters in the order they were sent, unescaped. One without `=` has no value.
    package let query: [(name: String, value: String?)]
    /// The headers by lower-case name. The values of a repeated header are joined into one.
    package let headers: [String: String]
    /// The peer's address or, if the peer is a proxy on this machine, the address that it forwarded.
    package let address: ClientAddress
    /// Whether a proxy on this machine says that the request came over TLS.
    package let isSecure: Bool
    package internal(set) var bodyLimit = maxBodyBytes
    /// The body, or nil if it was larger than `bodyLimit`.
    package private(set) var body: [UInt8]? = []
    /// The connection, which stays open until the response has been made. Nil if the request came over none.
    var socket: ConnectedSocket?

    package init(
        method: String, path: [String], query: [(name: String, value: String?)],
        headers sent: [(name: String, value: String?)], peer: ClientAddress
    ) {
        self.method = method
        self.path = path
        self.query = query
        headers = sent.reduce(into: [:]) { headers, header in
            let (name, value) = (header.name.lowercased(), header.value ?? "")
            let separator = name == "cookie" ? "; " : ", "
            headers[name] = headers[name].map { $0 + separator + value } ?? value
        }
        // The proxy wrote only the last entry. Any earlier ones came from the client, which may have made them up.
        let forwarded = headers["x-forwarded-for"]?.split { $0 == "," || $0 == " " }.last
        let forwardedAddress = forwarded.flatMap { ClientAddress(String($0)) }
        address = peer.isLocal ? forwardedAddress ?? peer : peer
        isSecure = peer.isLocal && headers["x-forwarded-proto"] == "https"
    }

    var isUpload: Bool { bodyLimit > Self.maxBodyBytes }

    /// Whether the client has closed its side of the connection. It may have left, or may still wait for the response.
    package var hasClientClosed: Bool { socket?.hasPeerStoppedSending == true }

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

    /// Whether `Accept-Encoding` names gzip, other than to refuse it with a weight of 0.
    package var acceptsGzip: Bool {
        items(ofHeader: "accept-encoding", separatedBy: ",").contains { item in
            let parts = item.lowercased().filter { !$0.isWhitespace }.split(separator: ";q=")
            return parts.first == "gzip" && parts.dropFirst().allSatisfy { Double($0) != 0 }
        }
    }

    /// Splits a header's value, and removes the white space around each item.
    private func items(ofHeader name: String, separatedBy separator: Unicode.Scalar) -> [Substring] {
        headers[name, default: ""].unicodeScalars.split(separator: separator).map { scalars in
            var item = Substring(scalars).drop(while: \.isWhitespace)
            while item.last?.isWhitespace == true { item.removeLast() }
            return item
        }
    }

    package mutating func appendToBody(_ bytes: some Collection<UInt8>) {
        guard let size = body?.count, size + bytes.count <= bodyLimit else { return discardBody() }
        body?.append(contentsOf: bytes)
    }

    mutating func discardBody() { body = nil }
}
