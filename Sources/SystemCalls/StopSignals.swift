import CDescriptors
import Glibc

/// SIGTERM and SIGINT, blocked so that they can be waited for.
package struct StopSignals {
    /// Readable once one of the signals has arrived. It stays open until the process ends.
    package let descriptor: Int32

    /// Blocks the signals. Do this before any thread starts, because a thread inherits its creator's signal mask.
    package init() throws(System.Failure) {
        var signals = sigset_t()
        sigemptyset(&signals)
        sigaddset(&signals, SIGTERM)
        sigaddset(&signals, SIGINT)
        pthread_sigmask(SIG_BLOCK, &signals, nil)
        descriptor = signalfd(-1, &signals, Int32(SFD_CLOEXEC))
        guard descriptor >= 0 else { throw System.Failure() }
    }

    /// Blocks until one of the signals has arrived.
    package func wait() {
        while System.waitForInput(on: [descriptor], milliseconds: -1).isEmpty {}
    }
}
