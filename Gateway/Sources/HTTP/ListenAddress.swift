import Glibc

package struct ListenError: Error, CustomStringConvertible {
    package let description: String
}

/// A `HOST:PORT` to listen on. An IPv6 host stands in brackets.
package struct ListenAddress: CustomStringConvertible, Sendable {
    private let host: String
    private var port: UInt16

    package init(_ text: String) throws(ListenError) {
        let host = text[..<(text.lastIndex(of: ":") ?? text.startIndex)]
        let isBracketed = host.first == "[" && host.last == "]"
        guard !host.isEmpty, isBracketed || !host.contains(":"), let port = UInt16(text.dropFirst(host.count + 1))
        else {
            throw ListenError(
                description: "\(text.debugDescription) is not HOST:PORT, as in 127.0.0.1:8080 or [::1]:80")
        }
        self.host = String(isBracketed ? host.dropFirst().dropLast() : host)
        self.port = port
    }

    package var description: String { host.contains(":") ? "[\(host)]:\(port)" : "\(host):\(port)" }

    /// A listening socket. Port 0 becomes the one that the system chose.
    mutating func open() throws(ListenError) -> Int32 {
        var hints = addrinfo()
        hints.ai_socktype = Int32(SOCK_STREAM.rawValue)
        var list: UnsafeMutablePointer<addrinfo>?
        let code = getaddrinfo(host, String(port), &hints, &list)
        defer { freeaddrinfo(list) }
        guard code == 0, var found = list?.pointee else { throw failure(gai_strerror(code)) }

        let listener = socket(
            found.ai_family, found.ai_socktype | Int32(SOCK_CLOEXEC.rawValue | SOCK_NONBLOCK.rawValue), 0)
        var yes: Int32 = 1
        guard listener >= 0, setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &yes, 4) == 0,
            bind(listener, found.ai_addr, found.ai_addrlen) == 0, listen(listener, SOMAXCONN) == 0,
            getsockname(listener, found.ai_addr, &found.ai_addrlen) == 0
        else { throw failure(strerror(errno)) }
        // Both families keep the port in the same place.
        port = UnsafeRawPointer(found.ai_addr).loadUnaligned(as: sockaddr_in.self).sin_port.bigEndian
        return listener
    }

    private func failure(_ reason: UnsafePointer<CChar>) -> ListenError {
        ListenError(description: "cannot listen on \(self): \(String(cString: reason))")
    }
}
