import CLinux
import Glibc

/// Runs `body` on a thread of its own, where it may block without starving Swift's cooperative pool.
///
/// The thread blocks all signals, so it never takes one that a `SignalQueue` waits for.
package func startThread(_ body: @escaping @Sendable () -> Void) throws(SystemError) {
    final class Box {
        let body: () -> Void
        init(_ body: @escaping () -> Void) { self.body = body }
    }
    let box = Unmanaged.passRetained(Box(body))
    var allSignals = sigset_t()
    var callersSignals = sigset_t()
    sigfillset(&allSignals)
    pthread_sigmask(SIG_BLOCK, &allSignals, &callersSignals)
    defer { pthread_sigmask(SIG_SETMASK, &callersSignals, nil) }
    var thread = pthread_t()
    let code = pthread_create(
        &thread, nil,
        { pointer in
            if let pointer { Unmanaged<Box>.fromOpaque(pointer).takeRetainedValue().body() }
            return nil
        }, box.toOpaque())
    guard code == 0 else {
        box.release()
        throw SystemError(code, "start a thread")
    }
    pthread_detach(thread)
}

/// Lets one thread wake another, which waits here or polls the descriptor.
package final class EventFD: Sendable {
    private let file: File

    package init() throws(SystemError) {
        let descriptor = try systemCall("make an eventfd") { eventfd(0, Int32(EFD_CLOEXEC)) }
        file = File(descriptor: descriptor, path: "eventfd")
    }

    package var descriptor: Int32 { file.descriptor }

    package func signal() { eventfd_write(descriptor, 1) }

    /// Returns once it has been signalled, and resets it.
    package func wait() {
        var count: eventfd_t = 0
        while eventfd_read(descriptor, &count) != 0, errno == EINTR {}
    }
}

/// Microseconds on a clock that never steps.
package func monotonicMicroseconds() -> Int {
    var time = timespec()
    clock_gettime(CLOCK_MONOTONIC, &time)
    return time.tv_sec * 1_000_000 + time.tv_nsec / 1000
}
