import CupcakeCore
import CupcakeProtocol
import JSON
import Journal
import ZeroMQ

/// What a handler works with: the shop, its caller, and the ways to change the one and to answer the other.
struct RequestContext<Asked: Operation> {
    let engine: Engine
    let request: PendingRequest
    let caller: Caller

    var shop: Shop { engine.shop }

    var now: Moment { engine.now }

    func position(of topic: Topic) -> FeedPosition { engine.commitLoop.position(of: topic) }

    /// Applies an event to the shop and puts it in the open batch. Nil stands for a request that changes nothing.
    func commit(_ event: Event?, isOverride: Bool = false) throws(Refusal) {
        guard let event else { return }
        guard request.mayCommit, engine.isLeading else { throw CommitLoop.unavailable }
        var stamp = Stamp(at: now.timestamp, by: caller.sender, isByCustomer: !caller.isStaff)
        stamp.isOverride = isOverride
        engine.commitLoop.commit(event, stamp: stamp)
    }

    /// Commits the event, and leaves its reply for another thread to make. That reply does not count against the
    /// caller's allowance, so it must be of about the event's size.
    func commit(_ event: Event, isOverride: Bool, replyingFrom draft: some ReplyDraft<Asked.Reply>) throws(Refusal) {
        try commit(event, isOverride: isOverride)
        engine.commitLoop.hold(draft: draft, for: request)
    }

    // MARK: Replying

    /// Sends the reply once everything that it could show is synced.
    func reply(_ reply: Asked.Reply) { engine.commitLoop.hold(for: request) { reply.writeMembers(to: &$0) } }

    /// Sends a reply that shows nothing unsynced. Returns false if the caller cannot be reached.
    @discardableResult
    func replyNow(_ reply: Asked.Reply) -> Bool { engine.responder.reply(to: request, reply.writeMembers) }

    /// Sends a large reply that shows nothing unsynced, and encodes it off the socket thread.
    func replyLarge(_ reply: Asked.Reply) {
        readSlowly { [header = request.header] in
            var writer = JSONWriter()
            return Frame(copying: writer.rewrite { header.reply(into: &$0, reply.writeMembers) })
        } then: { frame in
            engine.responder.send(frame, for: request, refusedAs: nil)
        }
    }

    func refuseNow(_ refusal: Refusal) { engine.responder.refuse(request, refusal) }

    // MARK: Going on later. A refusal that a later step throws becomes the reply.

    /// Goes on once everything that has been committed so far is synced.
    func afterSync(_ step: @escaping () throws(Refusal) -> Void) {
        engine.commitLoop.afterSync(for: request) { perform(step) }
    }

    /// Does long work on the low-priority thread, in turn with other callers' work.
    func readSlowly<Value: Sendable>(
        _ work: @escaping @Sendable () throws(JournalError) -> Value,
        then step: @escaping (Value) throws(Refusal) -> Void
    ) {
        engine.slowReads.run(for: request.route.connection) {
            Result(catching: work)
        } then: {
            perform(step, with: $0)
        }
    }

    func perform(_ step: () throws(Refusal) -> Void) {
        do { try step() } catch { engine.refuse(request, error) }
    }

    /// Runs the step with what was read, or refuses the request if that could not be read.
    func perform<Value>(_ step: (Value) throws(Refusal) -> Void, with result: Result<Value, JournalError>) {
        switch result {
        case .success(let value):
            perform { () throws(Refusal) in try step(value) }
        case .failure(let error):
            engine.metrics.note(unreadable: error)
            refuseNow(CommitLoop.unavailable)
        }
    }
}
