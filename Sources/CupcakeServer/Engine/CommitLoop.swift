import CupcakeCore
import CupcakeProtocol
import CupcakeRecords
import JSON
import Journal
import Posix

protocol CommitLoopDelegate: AnyObject {
    var now: Moment { get }

    /// The events that these requests made or saw have been undone, so each must be handled again.
    func didRollBack(_ requests: [PendingRequest])
}

/// Makes events durable, a batch at a time.
///
/// An event changes the shop at once, so the next request sees it. Replies and broadcasts are held until everything
/// that they could show is synced. Whatever gathers while one batch is being synced becomes the next.
final class CommitLoop {
    static let unavailable = Refusal(
        .unavailable, "the shop's storage is failing, and `cupcake status` there says why; retry with the same key")
    private static let quietMillisecondsBeforeSeal = 1000

    weak var delegate: (any CommitLoopDelegate)?
    /// Names this run of the daemon, or this term as a cluster's leader, on the feed.
    var epoch: String
    /// The shop's counts without what is not synced yet.
    var syncedCounts: ShopCounts

    private let shop: Shop
    private let store: Store
    private let writer: any Worker
    private let sink: any ReplySink
    private let metrics: Metrics
    private var open = Batch()
    /// The batches that take no more events, oldest first. There are several only when the disk falls behind.
    private var closed: [Batch] = []
    /// Whether the writer has the first closed batch.
    private var isWriting = false
    private var lastWriteMilliseconds: Int
    private var recordWriter = JSONWriter()

    init(
        shop: Shop, store: Store, writer: any Worker, sink: any ReplySink, metrics: Metrics, epoch: String,
        at now: Moment
    ) {
        self.shop = shop
        self.store = store
        self.writer = writer
        self.sink = sink
        self.metrics = metrics
        self.epoch = epoch
        syncedCounts = ShopCounts(of: shop)
        lastWriteMilliseconds = now.elapsedMilliseconds
    }

    var isIdle: Bool { closed.isEmpty && open.isEmpty }

    var hasUnsyncedEvents: Bool { !closed.isEmpty || open.needsDisk }

    /// What the events that are not synced yet have done, oldest first.
    var unsyncedEffects: [Effect] { (closed + [open]).flatMap(\.effects) }

    /// Takes a snapshot of the shop now, and calls `take` when the store holds exactly the events in that snapshot.
    /// `take` is never called if the open batch has events, or if a batch fails.
    func withSyncedSnapshot(_ take: @escaping (Shop.Snapshot) -> Void) {
        guard open.effects.isEmpty else { return }
        guard let last = closed.last else { return take(shop.snapshot) }
        last.whenStored = { [snapshot = shop.snapshot] in take(snapshot) }
    }

    // MARK: Filling the open batch

    /// Applies the event to the shop, and adds it to the open batch. Returns the size of its record.
    @discardableResult
    func commit(_ event: Event, stamp: Stamp) -> Int {
        let record = recordWriter.rewrite { $0.object(EventRecord(event, stamp: stamp).writeMembers) }
        open.records.append(Payload(Array(record)))
        open.byteCount += record.count
        open.effects.append(shop.apply(event))
        return record.count
    }

    /// Has the writer's thread encode the reply when it stores the open batch.
    func encodeWhenStored(_ draft: ReplyDraft) { open.drafts.append(draft) }

    /// Calls `proceed` once everything that has been committed so far is synced.
    func afterSync(for request: PendingRequest, _ proceed: @escaping () -> Void) {
        open.waiters.append(Batch.Waiter(request: request, proceed: proceed))
        // A full batch is closed here rather than in `commit`, so that a request stands or falls with its own events.
        if open.byteCount >= Batch.mostBytes { closeOpenBatch() }
    }

    private func closeOpenBatch() {
        open.counts = ShopCounts(of: shop)
        closed.append(exchange(&open, with: Batch()))
    }

    // MARK: Writes that nobody asked for

    /// While storage fails, one try a second is enough.
    var mayWriteUnasked: Bool { store.health.writeFailure == nil || isQuiet }

    /// After a failure, the seal is also what shows that storage works again.
    func sealIfQuiet() {
        if isQuiet, closed.isEmpty, !store.isSealed || store.health.writeFailure != nil { open.isSeal = true }
    }

    private var isQuiet: Bool { nowMilliseconds - lastWriteMilliseconds >= Self.quietMillisecondsBeforeSeal }

    private var nowMilliseconds: Int { delegate?.now.elapsedMilliseconds ?? 0 }

    // MARK: Syncing

    /// Hands the oldest batch to the writer, unless the writer is still busy with the previous one.
    func flush() {
        while !isWriting, !isIdle {
            if closed.isEmpty { closeOpenBatch() }
            if closed[0].needsDisk { write(closed[0]) } else { release(closed.removeFirst()) }
        }
    }

    private func write(_ batch: Batch) {
        isWriting = true
        store.health.noteWriteStarted(at: nowMilliseconds)
        writer.run { [log = store.log, records = batch.records, drafts = batch.drafts] in
            let start = monotonicMicroseconds()
            let result = (log.append(records), monotonicMicroseconds() - start)
            var replyWriter = JSONWriter()
            for draft in drafts { draft.encode(with: &replyWriter) }
            return result
        } then: { [self] outcome, microseconds in
            isWriting = false
            lastWriteMilliseconds = nowMilliseconds
            store.health.note(outcome)
            guard case .committed(let positions, let lastSequence) = outcome else {
                metrics.failedSyncs += 1
                return rollBack()
            }
            closed.removeFirst()
            metrics.noteSync(microseconds: microseconds)
            syncedCounts = batch.counts ?? syncedCounts
            store.add(batch.effects, at: positions, lastSequence: lastSequence)
            batch.whenStored?()
            release(batch)
        }
    }

    private func release(_ batch: Batch) {
        for waiter in batch.waiters { waiter.proceed() }
        // Broadcasts go after the replies, which would otherwise queue behind a copy for every subscriber.
        for effect in batch.effects {
            guard let broadcast = effect.broadcast else { continue }
            sink.publish(broadcast.change, at: FeedPosition(epoch: epoch, version: broadcast.version))
        }
    }

    /// Undoes the batch that failed, and the later ones, which were built on it. If the failed batch turns out to be
    /// stored after all, its keys make the callers' retries harmless.
    private func rollBack() {
        let batches = exchange(&closed, with: []) + [exchange(&open, with: Batch())]
        for effect in batches.flatMap(\.effects).reversed() { shop.undo(effect) }
        delegate?.didRollBack(batches.flatMap(\.waiters).map(\.request))
        // The new answers go at once. Otherwise they would share a batch with the next change, and fail again.
        flush()
    }

    // MARK: Positions on the feed

    /// Where a topic stands, including what is not synced yet.
    func position(of topic: Topic) -> FeedPosition { FeedPosition(epoch: epoch, version: shop.version(of: topic)) }

    /// Where each topic stands as far as it is synced, which is all that a heartbeat may show.
    func syncedPositions() -> (Topic) -> FeedPosition {
        let unsynced = unsyncedEffects.compactMap(\.broadcast)
        let versions = Dictionary(unsynced.map { ($0.change.topic, $0.version - 1) }, uniquingKeysWith: min)
        return { [self] in FeedPosition(epoch: epoch, version: versions[$0] ?? shop.version(of: $0)) }
    }
}
