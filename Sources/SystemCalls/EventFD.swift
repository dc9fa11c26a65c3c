import CDescriptors
import Glibc

/// A descriptor that any thread can make readable, to wake a thread that waits for input.
package struct EventFD: ~Copyable, Sendable {
    package let descriptor: Int32

    package init() throws(System.Failure) {
        let descriptor = eventfd(0, Int32(EFD_CLOEXEC | EFD_NONBLOCK))
        guard descriptor >= 0 else { throw System.Failure() }
        self.descriptor = descriptor
    }

    deinit { close(descriptor) }

    package func signal() { eventfd_write(descriptor, 1) }

    /// Makes the descriptor unreadable until the next signal.
    package func clear() {
        var count: eventfd_t = 0
        eventfd_read(descriptor, &count)
    }
}
