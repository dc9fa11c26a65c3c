import Glibc

/// A running program that this process started. It shares this process's terminal, and by default its outputs.
package final class ChildProcess: Sendable {
    /// How a program ended.
    package enum Ending: Equatable, Sendable {
        case exited(status: Int32)
        case killed(signal: Int32)
    }

    /// Nil once the process has been reaped, after which its id may be given to another process.
    private let id: Locked<pid_t?>
    private let waitStatus: AsyncStream<Int32>

    /// Starts the program at `path`, and gives it `input` on its standard input. The first argument is its name.
    package init(path: String, arguments: [String], input: [UInt8], output: File? = nil) throws(SystemError) {
        let (reader, writer) = try Self.makePipe()
        let id = try Self.spawn(path, arguments: arguments, input: reader, output: output)
        let (waitStatus, continuation) = AsyncStream<Int32>.makeStream()
        self.id = Locked(id)
        self.waitStatus = waitStatus
        // The pipe closes when this thread ends. A failed write is ignored, since a program need not read its input.
        try startThread { _ = try? systemCall("write to a pipe") { write(writer.descriptor, input, input.count) } }
        try startThread { continuation.yield(self.reap(id)) }
    }

    /// Runs a program to its end, and returns up to `limit` bytes of its standard output.
    package static func output(of path: String, arguments: [String], input: [UInt8], limit: Int)
        async throws(SystemError) -> (bytes: [UInt8], ending: Ending)
    {
        func start() throws(SystemError) -> (ChildProcess, File) {
            // This process's copy of the writing end closes on return, so that the reader sees the end.
            let (reader, writer) = try makePipe()
            return (try ChildProcess(path: path, arguments: arguments, input: input, output: writer), reader)
        }
        let (child, reader) = try start()
        return (try reader.readAll(limit: limit), await child.wait())
    }

    /// Sends SIGTERM to the program and to every process below it.
    package func terminate() {
        id.withLock { id in
            if let id { ProcessTree.terminate(root: id) }
        }
    }

    /// Waits for the program to end, even if the calling task is cancelled. Call it once.
    package func wait() async -> Ending {
        let status = await Task { await waitStatus.first { _ in true } }.value ?? -1
        let signal = status & 0x7F
        return signal == 0 ? .exited(status: status >> 8) : .killed(signal: signal)
    }

    /// Blocks until the process ends, and returns its status as `waitpid` gives it.
    private func reap(_ child: pid_t) -> Int32 {
        // WNOWAIT keeps the id reserved until the lock is held, so that `terminate` cannot signal a stranger.
        var details = siginfo_t()
        _ = try? systemCall("wait for a command") { waitid(P_PID, id_t(child), &details, WEXITED | WNOWAIT) }
        return id.withLock { id in
            var status: Int32 = -1
            waitpid(child, &status, 0)
            id = nil
            return status
        }
    }

    private static func makePipe() throws(SystemError) -> (reader: File, writer: File) {
        var ends: [Int32] = [0, 0]
        try systemCall("make a pipe") { pipe(&ends) }
        for end in ends { _ = fcntl(end, F_SETFD, FD_CLOEXEC) }
        return (File(descriptor: ends[0], path: "pipe"), File(descriptor: ends[1], path: "pipe"))
    }

    private static func spawn(_ path: String, arguments: [String], input: File, output: File?) throws(SystemError)
        -> pid_t
    {
        defer { withExtendedLifetime((input, output)) {} }
        var actions = posix_spawn_file_actions_t()
        posix_spawn_file_actions_init(&actions)
        defer { posix_spawn_file_actions_destroy(&actions) }
        posix_spawn_file_actions_adddup2(&actions, input.descriptor, STDIN_FILENO)
        if let output { posix_spawn_file_actions_adddup2(&actions, output.descriptor, STDOUT_FILENO) }

        // Swift's threads block signals and the client ignores SIGPIPE. A child would otherwise inherit both.
        var attributes = posix_spawnattr_t()
        posix_spawnattr_init(&attributes)
        defer { posix_spawnattr_destroy(&attributes) }
        var signals = sigset_t()
        sigemptyset(&signals)
        posix_spawnattr_setsigmask(&attributes, &signals)
        sigaddset(&signals, SIGPIPE)
        posix_spawnattr_setsigdefault(&attributes, &signals)
        posix_spawnattr_setflags(&attributes, Int16(POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF))

        let words = arguments.map { strdup($0) }
        defer { for word in words { free(word) } }
        var id: pid_t = 0
        let code = posix_spawn(&id, path, &actions, &attributes, words + [nil], environ)
        guard code == 0 else { throw SystemError(code, "run \(arguments.first ?? path)") }
        return id
    }
}
