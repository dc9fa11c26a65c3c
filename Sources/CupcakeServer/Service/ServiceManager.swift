import Glibc
import Posix

/// systemd's notify protocol. Without `NOTIFY_SOCKET` it does nothing.
struct ServiceManager {
    private let socketPath = environment("NOTIFY_SOCKET")
    /// A third of the watchdog's time, so that one late ping is not fatal.
    let pingMilliseconds: Int?

    init() {
        let isOurs = environment("WATCHDOG_PID").map { Int32($0) == getpid() } ?? true
        let microseconds = environment("WATCHDOG_USEC").flatMap { Int($0) } ?? 0
        pingMilliseconds = isOurs && microseconds > 0 ? microseconds / 3000 : nil
    }

    func tell(_ state: String) {
        guard let socketPath else { return }
        do {
            let socket = try UnixSocket.connect(to: socketPath, datagrams: true)
            try systemCall("notify \(socketPath)") { send(socket.descriptor, state, state.utf8.count, 0) }
        } catch { Log.warning(error.description) }
    }
}
