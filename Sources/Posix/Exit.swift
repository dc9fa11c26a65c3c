import Glibc

/// Ends the process with this exit status, as `exit(3)` does.
package func exitProcess(_ status: Int32) -> Never {
    exit(status)
}

/// Ends the process without the C libraries' exit handlers, which would free what another thread still uses.
package func exitProcessAtOnce(_ status: Int32) -> Never {
    _exit(status)
}

/// Makes a write to a pipe that nobody reads fail with an error, where it would otherwise end the process.
package func ignoreBrokenPipes() {
    signal(SIGPIPE, SIG_IGN)
}

/// Ends the process with SIGPIPE, as a program in a pipeline ends when its reader has left.
package func raiseBrokenPipe() {
    signal(SIGPIPE, SIG_DFL)
    var signals = sigset_t()
    sigemptyset(&signals)
    sigaddset(&signals, SIGPIPE)
    pthread_sigmask(SIG_UNBLOCK, &signals, nil)
    raise(SIGPIPE)
}
