import CupcakeClient
import Posix

extension Session {
    /// Prints a watch until the program is stopped or its reader leaves.
    ///
    /// If `snapshot` returns nil, nothing is printed for that snapshot, not even with `--json`.
    func follow<Snapshot, Change>(
        _ watch: Watch<Snapshot, Change>, snapshot: (Snapshot) async -> [Line]?, change: (Change) -> [Line]
    ) async throws {
        try startThread(exitWhenReaderLeaves)
        var isInterrupted = false
        for try await update in watch {
            switch update.content {
            case .snapshot(let state):
                if isInterrupted { Screen.error.say(["Connected again."]) }
                isInterrupted = false
                if let lines = await snapshot(state) { try show(json: update.json, or: lines) }
            case .change(let step):
                try show(json: update.json, or: change(step))
            case .interrupted(let reason):
                isInterrupted = true
                Screen.error.warn("still trying: \(reason)")
            }
        }
    }
}

/// Lets `watch | head -1` end at once, rather than at the next change.
@Sendable func exitWhenReaderLeaves() {
    guard Console.output.waitUntilReaderLeaves() else { return }
    CommandError(SystemError.brokenPipe("write to standard output")).exit(printingJSON: false)
}
