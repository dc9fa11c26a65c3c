import CupcakeCore
import CupcakeProtocol
import JSON
import Journal
import Posix
import ZeroMQ

protocol CommitLoopDelegate: AnyObject {
    var now: Moment { get }

    /// The events that these requests made or saw have been undone, so each must be handled again.
    func didRollBack(_ requests: [PendingRequest])
}

/// Makes events durable, a batch at a time. It knows no operation.
///
/// An event changes the shop at once, so the next request sees it. Replies and broadcasts are held until everything
/// that they could show is synced. Whatever gathers while one batch is being synced becomes the next.
final class CommitLoop {
    static let unavailable = Refusal(
        .unavailable, "the shop's storage is failing, and `cupcake status` there says why; retry with the same key")
    private static let quietMillisecondsBeforeSeal = 1000

    weak var delegate: (any CommitLoopDelegate)?
    private let shop: Shop
    private let store: Store
    private let writer: any Worker
    private let encoder: any Worker
    private let responder: Responder
    private let metrics: Metrics
    /// Names this run of the daemon, or this term as a cluster's leader, on the feed.
    var epoch: String
    /// Fewer records are not worth waking the encoder for.
    var fewestEncodedEarly = 32

    private var open = Batch()
    private var syncing: Batch?
    /// The last batch that was released, whose memory is used again.
    private var spare: Batch?
    private var replyWriter = JSONWriter()

    init(shop: Shop, store: Store, workers: Workers, responder: Responder, metrics: Metrics, epoch: String) {
        self.shop = shop
        self.store = store
        writer = workers.writer
        encoder = workers.encoder
        self.responder = responder
        self.metrics = metrics
        self.epoch = epoch
    }

    var isIdle: Bool { syncing == nil && open.isEmpty }

    var hasUnsyncedEvents: Bool { syncing != nil || open.needsDisk }

    /// Gives `take` the shop as it is now, at the moment when the store holds just the same events. If no such moment
    /// comes, because events wait for the next batch or this one fails, `take` is never called.
    func withSyncedSnapshot(_ take: @escaping (Shop.Snapshot) -> Void) {
        guard open.effects.isEmpty else { return }
        guard let syncing else { return take(shop.snapshot) }
        syncing.whenStored = { [snapshot = shop.snapshot] in take(snapshot) }
    }

    // MARK: Filling the open batch

    func commit(_ event: Event, stamp: Stamp) {
        open.add(EventRecord(event, stamp: stamp), effect: shop.apply(event))
    }

    /// Holds the reply that says `ok`, with the members that `body` writes.
    func hold(for request: PendingRequest, _ body: (inout JSONWriter) -> Void) {
        hold(replyWriter.rewrite { request.header.reply(into: &$0, body) }, for: request, refusedAs: nil)
    }

    /// The request must have committed an event, since this reply is encoded along with its record.
    func hold(draft: consuming any ReplyDraft, for request: PendingRequest) { open.hold(draft: draft, for: request) }

    func hold(_ refusal: Refusal, for request: PendingRequest) {
        hold(replyWriter.rewrite { request.header.refuse(refusal, into: &$0) }, for: request, refusedAs: refusal.code)
    }

    func afterSync(for request: PendingRequest, _ resume: @escaping () -> Void) {
        open.hold(request, then: .resume(resume))
    }

    private func hold(_ reply: Bytes, for request: PendingRequest, refusedAs code: Refusal.Code?) {
        responder.allowances.add(reply.count, to: request)
        open.hold(request, then: .send(Frame(copying: reply), refusedAs: code))
    }

    // MARK: Writes that nobody asked for

    /// While storage fails, one try a second is enough.
    var mayWriteUnasked: Bool { metrics.storageFailure == nil || isQuiet }

    /// After a failure, the seal is also what shows that storage works again.
    func sealIfQuiet() {
        if isQuiet, syncing == nil, !store.isSealed || metrics.storageFailure != nil { open.isSeal = true }
    }

    private var isQuiet: Bool { nowMilliseconds - metrics.lastWriteMilliseconds >= Self.quietMillisecondsBeforeSeal }

    private var nowMilliseconds: Int { delegate?.now.elapsedMilliseconds ?? 0 }

    // MARK: Syncing

    /// Sends the open batch to the disk, unless the disk is still busy with the last one.
    func flush() {
        while syncing == nil, !open.isEmpty {
            if open.needsDisk { sync(takeOpenBatch()) } else { release(takeOpenBatch(), draftedReplies: []) }
        }
        // Drafts are left over only if the writer is busy.
        if open.drafts.records.count >= fewestEncodedEarly { encodeEarly(open.setDraftsAside()) }
    }

    /// Uses the time that the disk is busy, so that the next batch can be written as soon as it is free.
    private func encodeEarly(_ drafts: EarlyDrafts) { encoder.run({ _ = drafts.encoded() }, then: {}) }

    private func takeOpenBatch() -> Batch { exchange(&open, with: spare.take() ?? Batch()) }

    private func sync(_ batch: Batch) {
        let counts = Metrics.ShopCounts(of: shop)
        syncing = batch
        metrics.noteWriteStarted(at: nowMilliseconds)
        writer.run { [log = store.log, early = batch.earlyDrafts, drafts = batch.drafts] in
            let encoded = EncodedDrafts(drafts, after: early)
            let start = monotonicMicroseconds()
            return (log.append(encoded.payloads), monotonicMicroseconds() - start, encoded.replies)
        } then: { [self] outcome, microseconds, replies in
            syncing = nil
            switch outcome {
            case .committed(let positions, let lastSequence):
                metrics.noteSync(microseconds: microseconds, leaving: counts, at: nowMilliseconds)
                store.add(batch.effects, at: positions, lastSequence: lastSequence)
                batch.whenStored.take()?()
                release(batch, draftedReplies: replies)
            case .refused(let error):
                metrics.noteFailedWrite(error, mayBeStored: false, at: nowMilliseconds)
                rollBack(batch)
            case .unknown(let error):
                // If the batch does turn up, its keys make the retries harmless.
                metrics.noteFailedWrite(error, mayBeStored: true, at: nowMilliseconds)
                rollBack(batch)
            }
        }
    }

    private func release(_ batch: Batch, draftedReplies: [Frame]) {
        var drafted = draftedReplies.makeIterator()
        for waiter in batch.waiting {
            let request = waiter.request
            switch waiter.step {
            case .send(let reply, let code):
                responder.send(reply, for: request, refusedAs: code)
            case .sendDraft:
                guard let reply = drafted.next() else { preconditionFailure("a draft is encoded with its event") }
                responder.send(reply, for: request, refusedAs: nil)
            case .resume(let resume):
                resume()
            }
        }
        // Broadcasts go after the replies, which would otherwise queue behind a copy for every subscriber.
        for index in batch.effects.indices {
            guard let broadcast = batch.effects[index].broadcast else { continue }
            responder.sink.publish(broadcast.change, at: FeedPosition(epoch: epoch, version: broadcast.version))
        }
        batch.clear()
        spare = batch
    }

    /// Undoes the failed batch, and the next, which was built on it.
    private func rollBack(_ failed: Batch) {
        let later = takeOpenBatch()
        for effect in (failed.effects + later.effects).reversed() { shop.undo(effect) }
        delegate?.didRollBack((failed.waiting + later.waiting).map(\.request))
        // The new answers are released at once. Otherwise they would share a batch with the next change, and fail again.
        flush()
    }

    // MARK: Positions on the feed

    /// Where a topic stands, including what is not synced yet.
    func position(of topic: Topic) -> FeedPosition { FeedPosition(epoch: epoch, version: shop.version(of: topic)) }

    /// Where each topic stands as far as it is synced, which is all that a heartbeat may show.
    func syncedPositions() -> (Topic) -> FeedPosition {
        let unsynced = ((syncing?.effects ?? []) + open.effects).compactMap(\.broadcast)
        let versions = Dictionary(unsynced.map { ($0.change.topic, $0.version - 1) }, uniquingKeysWith: min)
        return { [self] in FeedPosition(epoch: epoch, version: versions[$0] ?? shop.version(of: $0)) }
    }
}
