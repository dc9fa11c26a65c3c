import CCurl

/// An absolute URL, as libcurl reads it. It may hold a secret, so it must not be logged.
package struct ServerURL: Sendable {
    package let text: String
    /// In lower case.
    package let scheme: String
    /// In ASCII: a name with accents is in Punycode.
    package let host: String
    /// Whether a user name or a password stands before the host.
    package let hasCredentials: Bool
    /// Whether anything follows the path.
    package let hasQueryOrFragment: Bool

    package init?(_ text: String) {
        let url = curl_url()
        defer { curl_url_cleanup(url) }
        func part(_ part: CURLUPart, flags: Int32 = 0) -> String? {
            var bytes: UnsafeMutablePointer<CChar>?
            defer { curl_free(bytes) }
            guard curl_url_get(url, part, &bytes, UInt32(flags)) == CURLUE_OK, let bytes else { return nil }
            return String(cString: bytes)
        }
        guard !text.utf8.contains(0), curl_url_set(url, CURLUPART_URL, text, 0) == CURLUE_OK,
            let scheme = part(CURLUPART_SCHEME), let host = part(CURLUPART_HOST, flags: CURLU_PUNYCODE)
        else { return nil }
        self.text = text
        self.scheme = scheme
        self.host = host
        hasCredentials = part(CURLUPART_USER) != nil || part(CURLUPART_PASSWORD) != nil
        hasQueryOrFragment = text.utf8.contains { "?#".utf8.contains($0) }
    }

    /// Whether the host is this machine, so that nothing sent to it crosses a network.
    package var isLoopback: Bool {
        let numbers = host.split(separator: ".").map { UInt8($0) }
        let isIPv4Loopback = numbers.count == 4 && numbers.first == 127 && !numbers.contains(nil)
        return isIPv4Loopback || ["localhost", "[::1]"].contains(host.lowercased())
    }
}
