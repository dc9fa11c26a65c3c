import CupcakeCore
import CupcakeProtocol
import JSON
import Journal

/// Where the engine's replies and broadcasts go.
protocol Outlet: AnyObject {
    /// False if the caller cannot be reached.
    func send(_ reply: Bytes, to route: Route) -> Bool
    /// Whether the caller has left so many bytes unread that it should not be sent more than it must.
    func isSwamped(_ route: Route) -> Bool
    func publish(_ change: Change, at position: FeedPosition)
}

/// The commit loop. A request changes the shop at once, but its reply, and any reply that could show the change, is
/// held until the batch is synced. It has no socket, thread or clock of its own, so a simulation can drive it.
final class Engine {
    /// Beyond this many bytes of unanswered requests, callers get `busy`.
    static let mostLoad = 32 << 20
    static let unavailable = Refusal(
        .unavailable, "the shop's storage is failing, and `cupcake status` there says why; retry with the same key")
    private static let quietMillisecondsBeforeSeal = 1000

    let shop: Shop
    let store: Store
    let epoch: String
    let newToken: () -> Token
    let reader: any Worker
    private let disk: any Worker
    private let outlet: any Outlet
    /// The driver sets it before each turn.
    var now: Moment

    var vitals: Vitals
    var waitingClaims = WaitingClaims()
    private(set) var open = Batch()
    private var syncing: Batch?
    /// The last batch that was released, to be used again.
    private var spare: Batch?
    private var load = 0
    private var needsSeal: Bool
    /// Set only while the requests of a failed batch are answered again.
    private var refusesWrites = false
    private var recordWriter = JSONWriter()
    private var replyWriter = JSONWriter()

    init(
        shop: Shop, store: Store, disk: any Worker, reader: any Worker, outlet: any Outlet, now: Moment,
        newToken: @escaping () -> Token
    ) {
        (self.shop, self.store, self.disk, self.reader, self.outlet) = (shop, store, disk, reader, outlet)
        (self.now, self.newToken) = (now, newToken)
        epoch = newToken().description
        needsSeal = !store.journal.withLock { $0.isSealed }
        shop.open(at: now)
        vitals = Vitals(shop: shop, at: now)
    }

    /// Whether the next `tick` might have something to do within the second.
    var hasDeadlines: Bool { !waitingClaims.waiters.isEmpty || shop.kitchen.leaseCount > 0 || needsSeal }

    /// Whether every request has its reply.
    var isIdle: Bool { load == 0 && syncing == nil && open.isEmpty }

    /// Where each topic stands as far as it is synced, which is all that a heartbeat may show.
    func syncedPositions() -> (Topic) -> FeedPosition {
        let unsynced = ((syncing?.undos ?? []) + open.undos).compactMap { undo in
            undo.change.map { ($0.topic, undo.version - 1) }
        }
        let versions = Dictionary(unsynced, uniquingKeysWith: min)
        return { [self] in FeedPosition(epoch: epoch, version: versions[$0] ?? shop.version(of: $0)) }
    }

    // MARK: Driving

    /// False if the request has been answered with `busy`.
    func admitIfThereIsRoom(_ ticket: Ticket) -> Bool {
        let hasRoom = load + open.replies.count + (syncing?.replies.count ?? 0) < Self.mostLoad
        admit(ticket)
        if !hasRoom { refuseNow(ticket, Refusal(.busy, "too many requests are waiting; retry with the same key")) }
        return hasRoom
    }

    /// Counts a request in. It must then be given exactly one reply.
    func admit(_ ticket: Ticket) {
        load += ticket.weight
        vitals.requests += 1
    }

    /// Does what time has made due.
    func tick() {
        dismissWaitingClaims { $0.deadlineMilliseconds <= now.elapsedMilliseconds }
        let isQuiet = now.elapsedMilliseconds - vitals.lastWriteMilliseconds >= Self.quietMillisecondsBeforeSeal
        // While storage fails, one try a second is enough. The seal then shows when it works again.
        guard vitals.storageFailure == nil || isQuiet else { return }
        expireLeases()
        if isQuiet, syncing == nil, needsSeal || vitals.storageFailure != nil { open.job.seals = true }
    }

    /// Ends a turn: sends what has gathered to the disk, unless the disk is still busy with the last batch.
    func flush() {
        serveWaitingClaims()
        while syncing == nil, !open.isEmpty {
            if open.needsDisk { syncOpenBatch() } else { release(takeOpenBatch(), Store.Outcome()) }
        }
    }

    private func syncOpenBatch() {
        let (batch, figures) = (takeOpenBatch(), Vitals.Figures(of: shop))
        (syncing, vitals.diskBusySince) = (batch, now.elapsedMilliseconds)
        disk.run({ [store, job = batch.job] in store.perform(job) }) { [self] result in
            (syncing, vitals.diskBusySince) = (nil, nil)
            if batch.job.writes { vitals.note(result.map { $0.syncMicroseconds ?? 0 }, at: now) }
            guard case .success(let outcome) = result else { return takeBack(batch) }
            vitals.figures = figures
            release(batch, outcome)
        }
    }

    private func takeOpenBatch() -> Batch { exchange(&open, with: spare.take() ?? Batch()) }

    private func release(_ batch: Batch, _ outcome: Store.Outcome) {
        if batch.job.writes { needsSeal = batch.job.payloads.count > 0 }
        for waiter in batch.waiting {
            let ticket = waiter.ticket
            switch waiter.step {
            case .send(let range, let code):
                batch.replies.withUnsafeBufferPointer {
                    _ = send(Bytes(rebasing: $0[range]), for: ticket, refused: code)
                }
            case .resume(let resume):
                resume()
            case .withOrder(let index, let resume):
                switch outcome.found[index] {
                case .success(let placement): resume(placement)
                case .failure(let error): refuseNow(ticket, unreadable: error)
                }
            }
        }
        // After the replies, which would otherwise queue behind a copy for every subscriber.
        for undo in batch.undos {
            if let change = undo.change {
                outlet.publish(change, at: FeedPosition(epoch: epoch, version: undo.version))
            }
        }
        batch.clear()
        spare = batch
    }

    /// Undoes the failed batch, and the next, which was built on it. Their requests are then answered again from
    /// what is on disk, so that reads succeed and only changes are refused.
    private func takeBack(_ failed: Batch) {
        let later = takeOpenBatch()
        for undo in (failed.undos + later.undos).reversed() { shop.undo(undo) }
        waitingClaims.untold = []
        refusesWrites = true
        for waiter in failed.waiting + later.waiting { execute(waiter.ticket) }
        refusesWrites = false
        // At once, or the reads would share a batch with the next change, and fail with it again.
        flush()
    }

    // MARK: What commands do

    /// Applies an event and puts it in the open batch. Returns a placed order's JSON, valid until the next commit.
    @discardableResult
    func commit(_ event: Event?) throws(Refusal) -> Bytes? {
        guard let event else { return nil }
        guard !refusesWrites else { throw Self.unavailable }
        var order: Range<Int>?
        let payload = recordWriter.rewrite { $0.object { order = event.writeMembers(to: &$0) } }
        open.add(event, as: payload, undo: shop.apply(event))
        return order.map { Bytes(rebasing: payload[$0]) }
    }

    func reply(_ ticket: Ticket, _ body: (inout JSONWriter) -> Void) {
        let reply = replyWriter.rewrite { ticket.request.reply(into: &$0, body) }
        open.hold(reply, for: ticket, refused: nil)
    }

    func refuse(_ ticket: Ticket, _ refusal: Refusal) {
        open.hold(replyWriter.rewrite { ticket.request.refuse(refusal, into: &$0) }, for: ticket, refused: refusal.code)
    }

    /// Reads the order once the open batch is synced, and shows it as it is at this moment.
    func withOrder(_ number: Int?, for ticket: Ticket, _ resume: @escaping (Placement) -> Void)
        throws(Refusal)
    {
        let (number, entry) = try shop.entry(of: number)
        open.hold(ticket, then: .withOrder(open.job.lookups.count) { resume($0.updated(to: entry)) })
        open.job.lookups.append(number)
    }

    /// Does long work on the reader thread, once the open batch is synced.
    func inBackground<Value: Sendable>(
        for ticket: Ticket, _ work: @escaping @Sendable () throws(JournalError) -> Value,
        then: @escaping (Value) -> Void
    ) {
        let start = { [self] in
            reader.run({ Result(catching: work) }) { [self] result in
                switch result {
                case .success(let value): then(value)
                case .failure(let error): refuseNow(ticket, unreadable: error)
                }
            }
        }
        open.hold(ticket, then: .resume(start))
    }

    // MARK: Replies that show nothing unsynced

    @discardableResult
    func replyNow(_ ticket: Ticket, _ body: (inout JSONWriter) -> Void) -> Bool {
        send(replyWriter.rewrite { ticket.request.reply(into: &$0, body) }, for: ticket, refused: nil)
    }

    func refuseNow(_ ticket: Ticket, _ refusal: Refusal) {
        _ = send(replyWriter.rewrite { ticket.request.refuse(refusal, into: &$0) }, for: ticket, refused: refusal.code)
    }

    private func refuseNow(_ ticket: Ticket, unreadable error: JournalError) {
        vitals.note(unreadable: error)
        refuseNow(ticket, Self.unavailable)
    }

    private func send(_ reply: Bytes, for ticket: Ticket, refused code: Refusal.Code?) -> Bool {
        if reply.count >= Door.largeReply, code == nil, ticket.request.operation?.isRead == true,
            outlet.isSwamped(ticket.route)
        {
            refuseNow(ticket, Refusal(.busy, "too many large replies are unread; read them, then ask again"))
            return false
        }
        load -= ticket.weight
        if let code { vitals.refusals[code, default: 0] += 1 }
        let isDelivered = outlet.send(reply, to: ticket.route)
        if !isDelivered { vitals.droppedReplies += 1 }
        return isDelivered
    }
}

extension Placement {
    func updated(to entry: OrderBook.Entry) -> Placement { updated(to: entry.status, erased: entry.isErased) }
}
