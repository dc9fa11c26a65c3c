import CupcakeCore
import CupcakeProtocol
import JSON
import ZeroMQ

/// Where replies and broadcasts go.
protocol ReplySink: AnyObject {
    /// False if the caller cannot be reached.
    func send(_ reply: Frame, to route: Route) -> Bool
    func publish(_ change: Change, at position: FeedPosition)
}

/// Gives each request its one reply, and holds that back for as long as it could show something that is not synced.
final class Responder {
    let allowances = Allowances()
    private(set) var unansweredCount = 0
    /// The bytes of all the replies that have been encoded, whether or not they were sent.
    private(set) var encodedBytes = 0

    private let sink: any ReplySink
    private let commitLoop: CommitLoop
    private let health: StorageHealth
    private let metrics: Metrics
    private var writer = JSONWriter()

    init(sink: any ReplySink, commitLoop: CommitLoop, health: StorageHealth, metrics: Metrics) {
        self.sink = sink
        self.commitLoop = commitLoop
        self.health = health
        self.metrics = metrics
    }

    func expectReply() {
        metrics.requests += 1
        unansweredCount += 1
    }

    func reply(to request: PendingRequest, with reply: any ReplyBody) {
        guard !request.isTooCostly else { return turnAway(request) }
        answer(request, with: encode { request.header.reply(into: &$0, reply.writeMembers) }, refusedAs: nil)
    }

    /// For a request that has committed an event.
    func replyWhenStored(to request: PendingRequest, making reply: @escaping @Sendable () -> some ReplyBody) {
        // The reply's size is not known yet. An order's is from one and a half to two and a half times its record's.
        request.charge?.bytes += 3 * request.recordBytes
        let draft = ReplyDraft { [header = request.header] in header.reply(into: &$0, reply().writeMembers) }
        commitLoop.encodeWhenStored(draft)
        commitLoop.afterSync(for: request) { [unowned self] in
            send(draft.encode(with: &writer), to: request, refusedAs: nil)
        }
    }

    func refuse(_ request: PendingRequest, with refusal: Refusal) {
        guard allowances.admit(request) else { return turnAway(request) }
        // The change, or an earlier try at it, may be stored after all. Its caller must not hear that nothing was done.
        let isInDoubt = health.mayHaveStoredFailedBatch && request.isChange && request.mayShowUnsynced
        let told = isInDoubt ? CommitLoop.unavailable : refusal
        answer(request, with: encode { request.header.refuse(told, into: &$0) }, refusedAs: told.code)
    }

    /// Refuses at once a request that has done nothing, with some kind of `busy`.
    func turnAway(_ request: PendingRequest, with busy: Refusal = Allowances.busy, standby: ClusterStatus? = nil) {
        // `busy` says that nothing was done, which is not known of a request whose batch has failed.
        let (told, standby) = request.wasRolledBack ? (CommitLoop.unavailable, nil) : (busy, standby)
        send(encode { request.header.refuse(told, standby: standby, into: &$0) }, to: request, refusedAs: told.code)
    }

    private func encode(_ write: (inout JSONWriter) -> Void) -> Frame {
        let reply = Frame(copying: writer.rewrite(write))
        encodedBytes += reply.bytes.count
        return reply
    }

    private func answer(_ request: PendingRequest, with reply: Frame, refusedAs code: Refusal.Code?) {
        request.charge?.bytes += reply.bytes.count
        guard !request.isTooCostly else { return turnAway(request) }
        guard request.mayShowUnsynced else { return send(reply, to: request, refusedAs: code) }
        commitLoop.afterSync(for: request) { [unowned self] in send(reply, to: request, refusedAs: code) }
    }

    private func send(_ reply: Frame, to request: PendingRequest, refusedAs code: Refusal.Code?) {
        // libzmq limits only the number of unread replies, so the charge for this one lasts until the caller takes it.
        request.charge?.bytes = reply.bytes.count + request.route.envelope.byteCount
        reply.attachment = request.charge.take()
        unansweredCount -= 1
        if let code { metrics.refusals[code, default: 0] += 1 }
        let isDelivered = sink.send(reply, to: request.route)
        if !isDelivered { metrics.droppedReplies += 1 }
        request.whenSent.take()?(isDelivered)
    }
}
