import CupcakeCore
import Journal
import Posix

/// Saves a checkpoint now and then, on another thread, from a snapshot of what is synced.
final class Checkpointer {
    /// Fewer records than this replay in a moment, so a small shop never has a checkpoint.
    static let usualSpacing = 10_000
    /// The pause after a save is this many times as long as the save took.
    private static let restFactor = 10
    /// Kept short, because the records written between two checkpoints are replayed after a crash.
    private static let shortestRestMilliseconds = 200

    private let store: Store
    private let commitLoop: CommitLoop
    private let queue: FairQueue
    private let spacing: Int
    private var isStopping = false
    private var folder: CheckpointFolder
    private var saved: (sequence: Int, rewriteCount: Int)
    private var restEndMilliseconds = 0
    /// When the latest save began. Nil once the pause after that save has been set.
    private var saveStartMilliseconds: Int?
    private var hasFailed = false
    private(set) var isSaving = false

    init(store: Store, commitLoop: CommitLoop, queue: FairQueue, spacing: Int) {
        self.store = store
        self.commitLoop = commitLoop
        self.queue = queue
        self.spacing = spacing
        folder = store.checkpointFolder
        saved = (store.checkpointSequence, 0)
    }

    /// From now on a save is due as soon as anything is new, so that the next start has nothing to replay.
    func prepareForStop() {
        isStopping = true
        rest(untilMilliseconds: 0)
    }

    func rest(untilMilliseconds end: Int) {
        restEndMilliseconds = end
        saveStartMilliseconds = nil
    }

    /// Call it when the saved checkpoint may have been discarded.
    func saveAgain() { saved.sequence = 0 }

    func saveIfDue(at now: Moment) {
        guard !isSaving else { return }
        if let start = saveStartMilliseconds {
            let length = max(Self.shortestRestMilliseconds, Self.restFactor * (now.elapsedMilliseconds - start))
            rest(untilMilliseconds: now.elapsedMilliseconds + length)
        }
        guard now.elapsedMilliseconds >= restEndMilliseconds, store.lastSequence >= spacing else { return }
        let rewriteCount = store.journal.summary.withLock { $0.rewriteCount }
        let leastNew = isStopping ? 1 : spacing
        guard store.lastSequence - saved.sequence >= leastNew || rewriteCount != saved.rewriteCount else { return }
        commitLoop.withSyncedSnapshot { [self] shop in
            let summary = store.journal.summary.withLock { $0 }
            // A standby's journal is ahead of its store until the records that it copied have been applied.
            guard !isSaving, summary.isResumable, summary.lastSequence == store.lastSequence else { return }
            save(Checkpoint(shop: shop, index: store.index, summary: summary), at: now)
        }
    }

    private func save(_ checkpoint: Checkpoint, at now: Moment) {
        isSaving = true
        saveStartMilliseconds = now.elapsedMilliseconds
        let covered = (checkpoint.summary.lastSequence, checkpoint.summary.rewriteCount)
        queue.run(for: nil) { [folder] in
            Result { () throws(SystemError) in
                var folder = folder
                try folder.save(checkpoint)
                return folder
            }
        } then: { [self] result in
            isSaving = false
            switch result {
            case .success(let latest):
                folder = latest
                saved = covered
                hasFailed = false
            case .failure(let error):
                if !exchange(&hasFailed, with: true) { Log.warning("the next start may be slower: \(error)") }
            }
        }
    }
}
