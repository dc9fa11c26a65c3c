import CupcakeClient
import Glibc
import Posix

extension Session {
    /// Prints a watch until the program is stopped or its reader leaves.
    func follow<Snapshot, Change>(
        _ watch: Watch<Snapshot, Change>, snapshot: (Snapshot) -> [Line], change: (Change) -> [Line]
    ) async throws {
        try startThread(endWithReader)
        var isInterrupted = false
        for try await update in watch {
            switch update.content {
            case .snapshot(let state):
                if isInterrupted { Screen.error.say(["Connected again."]) }
                isInterrupted = false
                try show(json: update.json, or: snapshot(state))
            case .change(let step):
                try show(json: update.json, or: change(step))
            case .interrupted:
                isInterrupted = true
                Screen.error.warn("lost the daemon; trying again until it is back")
            }
        }
    }
}

/// Lets `watch | head -1` end at once, rather than at the next change.
@Sendable private func endWithReader() {
    var output = pollfd(fd: STDOUT_FILENO, events: 0, revents: 0)
    guard (try? systemCall("watch standard output") { poll(&output, 1, -1) }) != nil else { return }
    Failure(SystemError(EPIPE, "write to standard output")).exit(printingJSON: false)
}
