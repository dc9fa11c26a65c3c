import CLinux
import Glibc

/// Facts about this process, and its settings.
package enum ThisProcess {
    package static var id: Int { Int(getpid()) }

    /// The name that the program was started by, without its folder.
    package static var name: String { String(cString: program_name()) }

    package static var hostName: String {
        var name = [CChar](repeating: 0, count: 256)
        gethostname(&name, name.count - 1)
        return String(decoding: name.prefix { $0 != 0 }.map(UInt8.init(bitPattern:)), as: UTF8.self)
    }

    package static var isRoot: Bool { geteuid() == 0 }

    /// Makes a write beyond the file-size limit fail with an error, where it would otherwise end the process.
    package static func ignoreFileSizeSignal() { signal(SIGXFSZ, SIG_IGN) }

    /// Makes C libraries take text as UTF-8. The rest of the locale stays as it is.
    package static func useUTF8() { setlocale(LC_CTYPE, "C.UTF-8") }

    /// Adds all of others' permissions to the umask.
    package static func closeNewFilesToOthers() { umask(umask(0) | 0o007) }

    /// Fixes the size from which `malloc` maps memory apart and gives it back. Otherwise it moves as memory is freed.
    package static func fixAllocatorThresholds(at bytes: Int32) {
        mallopt(M_MMAP_THRESHOLD, bytes)
        mallopt(M_TRIM_THRESHOLD, bytes)
    }

    /// Raises the limit on open descriptors as far as it is allowed to, and returns it.
    package static func raiseDescriptorLimit() -> Int? {
        let resource = __rlimit_resource_t(RLIMIT_NOFILE.rawValue)
        var limit = rlimit()
        guard getrlimit(resource, &limit) == 0 else { return nil }
        var raised = rlimit(rlim_cur: limit.rlim_max, rlim_max: limit.rlim_max)
        return Int(clamping: setrlimit(resource, &raised) == 0 ? raised.rlim_cur : limit.rlim_cur)
    }

    /// Makes the calling thread give way to all others when the cores are busy. On Linux `nice` is per thread.
    package static func lowerThreadPriority() { nice(19) }

    package static func sleep(milliseconds: Int) { usleep(UInt32(clamping: milliseconds * 1000)) }
}
