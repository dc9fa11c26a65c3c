import Glibc

/// A connection whose descriptor something else owns and closes.
package struct ConnectedSocket: Hashable, Sendable {
    /// `POLLRDHUP`, which Swift's Glibc module leaves out.
    private static let peerHasShutDown: Int16 = 0x2000

    private let descriptor: Int32

    package init(descriptor: Int32) { self.descriptor = descriptor }

    /// Whether the peer will send no more. TCP cannot tell a peer that has left from one that still reads.
    package var hasPeerStoppedSending: Bool {
        var item = pollfd(fd: descriptor, events: Self.peerHasShutDown, revents: 0)
        return poll(&item, 1, 0) > 0
    }

    /// Ends the connection in both directions. The descriptor stays open.
    package func disconnect() { shutdown(descriptor, Int32(SHUT_RDWR)) }
}
