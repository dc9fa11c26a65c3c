import Glibc

/// What a per-client limit is counted against: an IPv4 address, or the first 64 bits of an IPv6 address.
///
/// One IPv6 subscriber usually has a whole /64 network, so the other 64 bits do not tell clients apart.
package struct ClientAddress: Hashable, Sendable {
    /// The first 12 bytes of an IPv6 address that stands for an IPv4 address, as in `::ffff:192.0.2.1`.
    private static let ipv4MappedPrefix: [UInt8] = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xFF, 0xFF]

    private let bytes: [UInt8]

    private init(_ address: in6_addr) {
        let all = withUnsafeBytes(of: address) { Array($0) }
        bytes = all.starts(with: Self.ipv4MappedPrefix) ? Array(all.suffix(4)) : Array(all.prefix(8))
    }

    private init(_ address: in_addr) { bytes = withUnsafeBytes(of: address) { Array($0) } }

    /// Reads the address of a connection's peer.
    package init(_ socketAddress: UnsafePointer<sockaddr>) {
        let raw = UnsafeRawPointer(socketAddress)
        if socketAddress.pointee.sa_family == AF_INET6 {
            self.init(raw.loadUnaligned(as: sockaddr_in6.self).sin6_addr)
        } else {
            self.init(raw.loadUnaligned(as: sockaddr_in.self).sin_addr)
        }
    }

    /// Reads an IPv4 or IPv6 address without a port.
    package init?(_ text: String) {
        var address = in6_addr()
        let ipv6Text = text.contains(":") ? text : "::ffff:" + text
        guard inet_pton(AF_INET6, ipv6Text, &address) == 1 else { return nil }
        self.init(address)
    }

    /// Whether this is 127.0.0.1 or ::1, the addresses that a reverse proxy on this machine connects from.
    package var isLocal: Bool { bytes == [127, 0, 0, 1] || bytes == [0, 0, 0, 0, 0, 0, 0, 0] }
}
