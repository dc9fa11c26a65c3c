/// A `HOST:PORT` to listen on. An IPv6 host is written in brackets.
package struct ListenAddress: CustomStringConvertible, Sendable {
    let host: String
    package var port: UInt16

    /// Reads the text. The host name is not resolved until the server starts.
    package init(_ text: String) throws(SystemError) {
        let host = text[..<(text.lastIndex(of: ":") ?? text.startIndex)]
        let isBracketed = host.first == "[" && host.last == "]"
        guard !host.isEmpty, isBracketed || !host.contains(":"), let port = UInt16(text.dropFirst(host.count + 1))
        else {
            throw SystemError("listen on \(text)", reason: "it is not HOST:PORT, as in 127.0.0.1:8080 or [::1]:80")
        }
        self.host = String(isBracketed ? host.dropFirst().dropLast() : host)
        self.port = port
    }

    /// The address as it is written in a URL.
    package var description: String { host.contains(":") ? "[\(host)]:\(port)" : "\(host):\(port)" }
}
