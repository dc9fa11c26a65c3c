import Glibc

/// Who a limit counts against: an IPv4 address, or an IPv6 network of 64 bits, since one subscriber has all of that.
package struct Address: Hashable, Sendable {
    private static let mappedPrefix: [UInt8] = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xFF, 0xFF]

    private let bytes: [UInt8]

    private init(_ address: in6_addr) {
        let all = withUnsafeBytes(of: address) { Array($0) }
        bytes = all.starts(with: Self.mappedPrefix) ? Array(all.suffix(4)) : Array(all.prefix(8))
    }

    private init(_ address: in_addr) { bytes = withUnsafeBytes(of: address) { Array($0) } }

    init(_ socket: UnsafePointer<sockaddr>) {
        let raw = UnsafeRawPointer(socket)
        self =
            socket.pointee.sa_family == AF_INET6
            ? Self(raw.loadUnaligned(as: sockaddr_in6.self).sin6_addr)
            : Self(raw.loadUnaligned(as: sockaddr_in.self).sin_addr)
    }

    init?(_ text: String) {
        var address = in6_addr()
        guard inet_pton(AF_INET6, text.contains(":") ? text : "::ffff:" + text, &address) == 1 else { return nil }
        self.init(address)
    }

    /// Whether it is 127.0.0.1 or ::1, where a reverse proxy connects from.
    var isLocal: Bool { bytes == [127, 0, 0, 1] || bytes == [0, 0, 0, 0, 0, 0, 0, 0] }
}
