import Glibc

/// A listening socket, which is closed when the last reference to it goes.
package final class Listener {
    /// For port 0, the port that the system chooses for one address may be taken on the next, so there are retries.
    private static let maxAttemptsForAnyPort = 10

    package let descriptor: Int32
    package private(set) var port: UInt16

    /// Listens on every address that the host resolves to and that this machine has, all on one port.
    package static func open(_ address: ListenAddress) throws(SystemError) -> [Listener] {
        let socketAddresses = try resolve(address)
        var attemptsLeft = address.port == 0 ? maxAttemptsForAnyPort : 1
        while true {
            attemptsLeft -= 1
            do { return try open(socketAddresses, port: address.port) } catch {
                if error.code == EADDRINUSE, attemptsLeft > 0 { continue }
                throw SystemError(error.code, "listen on \(address)")
            }
        }
    }

    /// Returns the bytes of each distinct `sockaddr` that the host resolves to.
    private static func resolve(_ address: ListenAddress) throws(SystemError) -> [[UInt8]] {
        var hints = addrinfo()
        hints.ai_socktype = Int32(SOCK_STREAM.rawValue)
        var list: UnsafeMutablePointer<addrinfo>?
        let code = getaddrinfo(address.host, nil, &hints, &list)
        guard code == 0, let list else {
            throw SystemError("listen on \(address)", reason: String(cString: gai_strerror(code)))
        }
        defer { freeaddrinfo(list) }
        var socketAddresses: [[UInt8]] = []
        for entry in sequence(first: list, next: \.pointee.ai_next) {
            let bytes = Array(
                UnsafeRawBufferPointer(start: entry.pointee.ai_addr, count: Int(entry.pointee.ai_addrlen)))
            if !socketAddresses.contains(bytes) { socketAddresses.append(bytes) }
        }
        return socketAddresses
    }

    private static func open(_ socketAddresses: [[UInt8]], port: UInt16) throws(SystemError) -> [Listener] {
        var listeners: [Listener] = []
        var absence: SystemError?
        for socketAddress in socketAddresses {
            do { listeners.append(try Listener(socketAddress, port: listeners.first?.port ?? port)) } catch {
                // The machine may lack the address, as it lacks ::1 when IPv6 is switched off.
                guard error.code == EADDRNOTAVAIL || error.code == EAFNOSUPPORT else { throw error }
                absence = error
            }
        }
        if listeners.isEmpty, let absence { throw absence }
        return listeners
    }

    private init(_ socketAddress: [UInt8], port: UInt16) throws(SystemError) {
        // `sockaddr_in6` is the larger of the two types, and both keep the family and the port at the same offsets.
        var address = sockaddr_in6()
        withUnsafeMutableBytes(of: &address) { $0.copyBytes(from: socketAddress.prefix($0.count)) }
        address.sin6_port = port.bigEndian
        var length = socklen_t(socketAddress.count)

        let type = SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue | SOCK_NONBLOCK.rawValue
        let descriptor = try systemCall("make a socket") { socket(Int32(address.sin6_family), Int32(type), 0) }
        self.descriptor = descriptor
        self.port = port

        var enabled: Int32 = 1
        let isListening = withUnsafeMutablePointer(to: &address) { pointer in
            pointer.withMemoryRebound(to: sockaddr.self, capacity: 1) { address in
                setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, &enabled, socklen_t(MemoryLayout<Int32>.size)) == 0
                    && bind(descriptor, address, length) == 0
                    && listen(descriptor, SOMAXCONN) == 0
                    && getsockname(descriptor, address, &length) == 0
            }
        }
        guard isListening else { throw SystemError(errno, "listen") }
        self.port = UInt16(bigEndian: address.sin6_port)
    }

    deinit { close(descriptor) }

    /// Makes the system refuse new connections, while the descriptor stays open.
    package func refuseConnections() { shutdown(descriptor, Int32(SHUT_RDWR)) }
}
