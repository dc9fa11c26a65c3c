import Arguments
import Glibc
import Posix

/// A program with its arguments, found before any order is taken for it.
struct Executable {
    let name: String
    private let path: String
    private let words: [String]

    init(_ words: [String]) throws(UsageError) {
        let name = words.first ?? ""
        let directories = (environment("PATH") ?? "/usr/bin:/bin").split(separator: ":")
        let candidates = name.contains("/") ? [name] : directories.map { "\($0)/\(name)" }
        let found = candidates.first { access($0, X_OK) == 0 && (Path.status($0)?.st_mode ?? 0) & S_IFMT == S_IFREG }
        guard let found else {
            let hint = name.contains(" ") ? "; for a shell's command line, use sh -c \(shellQuoted(name))" : ""
            throw UsageError("there is no program '\(name)' that you may run\(hint)")
        }
        (self.name, path, self.words) = (name, found, words)
    }

    /// Its standard output and error are this program's.
    func start(input: [UInt8]) throws(SystemError) -> ChildProcess {
        var ends: [Int32] = [0, 0]
        try systemCall("make a pipe") { pipe(&ends) }
        let (reader, writer) = (File(descriptor: ends[0], path: "pipe"), File(descriptor: ends[1], path: "pipe"))
        for end in ends { _ = fcntl(end, F_SETFD, FD_CLOEXEC) }

        var (actions, attributes) = (posix_spawn_file_actions_t(), posix_spawnattr_t())
        posix_spawn_file_actions_init(&actions)
        posix_spawnattr_init(&attributes)
        let arguments = words.map { strdup($0) }
        defer {
            posix_spawn_file_actions_destroy(&actions)
            posix_spawnattr_destroy(&attributes)
            for argument in arguments { free(argument) }
            withExtendedLifetime(reader) {}
        }
        posix_spawn_file_actions_adddup2(&actions, reader.descriptor, STDIN_FILENO)
        // Swift's threads block signals and this program ignores SIGPIPE. A child would inherit both.
        var signals = sigset_t()
        sigemptyset(&signals)
        posix_spawnattr_setsigmask(&attributes, &signals)
        sigaddset(&signals, SIGPIPE)
        posix_spawnattr_setsigdefault(&attributes, &signals)
        posix_spawnattr_setflags(&attributes, Int16(POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF))

        var id: pid_t = 0
        let code = posix_spawn(&id, path, &actions, &attributes, arguments + [nil], environ)
        guard code == 0 else { throw SystemError(code, "run \(name)") }
        return try ChildProcess(id: id, input: input, through: writer)
    }
}

final class ChildProcess: Sendable {
    /// Nil once the process is gone, when its id may become another's.
    private let id: Locked<pid_t?>
    private let endings: AsyncStream<Int32>

    fileprivate init(id: pid_t, input: [UInt8], through pipe: File) throws(SystemError) {
        let (endings, ending) = AsyncStream<Int32>.makeStream()
        self.id = Locked(id)
        self.endings = endings
        // The pipe closes with this thread. A command is free to leave its input unread.
        try startThread { _ = try? systemCall("write to a pipe") { write(pipe.descriptor, input, input.count) } }
        try startThread {
            var (details, status) = (siginfo_t(), Int32(-1))
            _ = try? systemCall("wait for a command") { waitid(P_PID, id_t(id), &details, WEXITED | WNOWAIT) }
            self.id.withLock {
                waitpid(id, &status, 0)
                $0 = nil
            }
            ending.yield(status)
        }
    }

    func terminate() { id.withLock { if let id = $0 { kill(id, SIGTERM) } } }

    /// Waits for the end, even in a cancelled task, and says what went wrong. Nil for an exit with 0.
    func trouble() async -> String? {
        let status = await Task { await endings.first { _ in true } }.value ?? -1
        guard status != 0 else { return nil }
        return status & 0x7F == 0 ? "exited with \(status >> 8)" : "was ended by signal \(status & 0x7F)"
    }
}
