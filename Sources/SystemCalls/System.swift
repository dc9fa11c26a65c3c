import Glibc

/// The system calls that need no type of their own.
package enum System {
    /// A failed system call.
    package struct Failure: Error, CustomStringConvertible {
        var code = errno
        package var description: String { String(cString: strerror(code)) }
    }

    /// Seconds since 1970.
    package static var unixTime: Int { time(nil) }

    /// Writes a moment in UTC, with English names, by a pattern of `strftime`.
    package static func format(unixTime: Int, as pattern: String) -> String {
        var unixTime = unixTime
        var parts = tm()
        gmtime_r(&unixTime, &parts)
        var bytes = [UInt8](repeating: 0, count: 100)
        let count = strftime(&bytes, bytes.count, pattern, &parts)
        return String(decoding: bytes.prefix(count), as: UTF8.self)
    }

    /// Makes C libraries take text as UTF-8. The rest of the locale stays as it is.
    package static func useUTF8() { setlocale(LC_CTYPE, "C.UTF-8") }

    /// Returns the command line without the program's name.
    package static func arguments() throws(Failure) -> [String] {
        // Swift's runtime finds the arguments through `environ`. It finds none if a preloaded library called `setenv`.
        guard CommandLine.arguments.isEmpty else { return Array(CommandLine.arguments.dropFirst()) }
        let nullTerminated = try readFile("/proc/self/cmdline", maxBytes: 1 << 20)
        let arguments = nullTerminated.dropLast().split(separator: 0, omittingEmptySubsequences: false)
        return arguments.dropFirst().map { String(decoding: $0, as: UTF8.self) }
    }

    /// Reads a whole file or pipe, and fails with `EFBIG` if it holds more than `maxBytes`.
    package static func readFile(_ path: String, maxBytes: Int) throws(Failure) -> [UInt8] {
        guard let file = fopen(path, "rbe") else { throw Failure() }
        defer { fclose(file) }
        var bytes = [UInt8](repeating: 0, count: maxBytes + 1)
        let count = fread(&bytes, 1, bytes.count, file)
        guard ferror(file) == 0 else { throw Failure() }
        guard count <= maxBytes else { throw Failure(code: EFBIG) }
        return Array(bytes.prefix(count))
    }

    /// Writes a line to standard error, or drops it if that stays blocked, as a full pipe or a paused terminal does.
    package static func writeToStandardError(_ line: String) {
        var standardError = pollfd(fd: STDERR_FILENO, events: Int16(POLLOUT), revents: 0)
        let timeoutMilliseconds: Int32 = 100
        guard poll(&standardError, 1, timeoutMilliseconds) > 0 else { return }
        let bytes = Array((line + "\n").utf8)
        _ = write(STDERR_FILENO, bytes, bytes.count)
    }

    /// Ends a connection in both directions. The descriptor stays open, for its owner to close.
    package static func disconnect(socket: Int32) { shutdown(socket, Int32(SHUT_RDWR)) }

    /// Blocks until some of the descriptors have input, and returns those. A negative time is no limit.
    package static func waitForInput(on descriptors: [Int32], milliseconds: Int32) -> [Int32] {
        var entries = descriptors.map { pollfd(fd: $0, events: Int16(POLLIN), revents: 0) }
        poll(&entries, nfds_t(entries.count), milliseconds)
        return entries.filter { $0.revents != 0 }.map(\.fd)
    }

    /// Ends the process.
    package static func exit(_ code: Int32) -> Never { Glibc.exit(code) }

    /// Ends the process without the C libraries' exit handlers, which would free what another thread still uses.
    package static func exitAtOnce(_ code: Int32) -> Never { _exit(code) }

    /// Makes a write to a closed socket or pipe fail, where it would otherwise end the process.
    package static func ignoreBrokenPipes() { signal(SIGPIPE, SIG_IGN) }

    /// Raises the soft limit on open files to the hard limit. The usual 1,024 is too few for the gateway's connections.
    package static func raiseDescriptorLimit() {
        var limit = rlimit()
        guard getrlimit(Int32(RLIMIT_NOFILE.rawValue), &limit) == 0 else { return }
        limit.rlim_cur = limit.rlim_max
        setrlimit(Int32(RLIMIT_NOFILE.rawValue), &limit)
    }
}
