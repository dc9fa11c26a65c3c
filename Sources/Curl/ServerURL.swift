/// An absolute URL, as libcurl reads it. It may hold a secret, so it must not be logged.
package struct ServerURL: Sendable {
    package let text: String
    /// In lower case.
    package let scheme: String
    /// In ASCII: a name with accents is in Punycode.
    package let host: String
    /// Whether a user name or a password stands before the host.
    package let hasCredentials: Bool
    let hasPath: Bool

    /// Whether anything follows the path.
    package var hasQueryOrFragment: Bool { text.utf8.contains { "?#".utf8.contains($0) } }

    /// Whether the host is this machine, so that nothing sent to it crosses a network.
    package var isLoopback: Bool {
        let numbers = host.split(separator: ".").map { UInt8($0) }
        let isIPv4Loopback = numbers.count == 4 && numbers.first == 127 && !numbers.contains(nil)
        return isIPv4Loopback || ["localhost", "[::1]"].contains(host.lowercased())
    }

    /// The URL's text with one more step in its path. The URL must have no query.
    package func appending(_ step: String) -> String { text + (text.hasSuffix("/") ? "" : "/") + step }
}
