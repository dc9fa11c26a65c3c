import CupcakeCore
import CupcakeProtocol
import Journal

/// What a handler returns. To answer now, it returns `.reply`. To answer later, it returns the result of a method such as
/// `RequestContext.afterSync`, whose step answers. To refuse, it throws.
struct Answer<Reply: ReplyBody> {
    /// Nil if a later step answers.
    fileprivate let body: (any ReplyBody)?

    /// The engine sends the reply once everything that it could show is synced.
    static func reply(_ reply: Reply) -> Answer { Answer(body: reply) }
}

/// What a handler works with: the shop, the caller, and the ways to commit an event and to go on later.
struct RequestContext<Asked: Operation> {
    typealias Step<Value> = (Value) throws(Refusal) -> Answer<Asked.Reply>

    let engine: Engine
    let request: PendingRequest
    let caller: Caller

    /// The shop, with the changes that are not synced yet. Looking at it makes the answer wait for them.
    var shop: Shop {
        request.mayShowUnsynced = true
        return engine.shop
    }

    var features: Features { engine.features }

    var now: Moment { engine.now }

    func position(of topic: Topic) -> FeedPosition {
        request.mayShowUnsynced = true
        return engine.commitLoop.position(of: topic)
    }

    /// Applies an event to the shop and puts it in the open batch. Nil stands for a request that changes nothing.
    func commit(_ event: Event?, isOverride: Bool = false) throws(Refusal) {
        guard let event else { return }
        guard !request.wasRolledBack, engine.isLeading else { throw CommitLoop.unavailable }
        guard !request.isTooCostly else { throw Allowances.busy }
        var stamp = Stamp(at: now.timestamp, by: caller.sender, isByCustomer: caller.role == .customer)
        stamp.isOverride = isOverride
        stamp.confirmsOrder = engine.shop.isOrderConfirmed(by: event)
        stamp.approvedBy = try caller.approval?.spend(on: request)
        let recordBytes = engine.commitLoop.commit(event, stamp: stamp)
        request.charge?.bytes += recordBytes
        request.recordBytes += recordBytes
        request.mayShowUnsynced = true
    }

    /// Runs a handler or one of its later steps, and sends the answer if it gives one.
    func run(_ step: () throws(Refusal) -> Answer<Asked.Reply>) {
        do {
            if let reply = try step().body { engine.responder.reply(to: request, with: reply) }
        } catch { engine.responder.refuse(request, with: error) }
    }

    // MARK: Going on later

    /// Goes on with the value that `start` reports, which it must do exactly once.
    func later<Value>(_ start: (_ report: @escaping (Value) -> Void) -> Void, then step: @escaping Step<Value>)
        -> Answer<Asked.Reply>
    {
        // The step keeps the request's parsed arguments, which can be several times the size of their text.
        let parsedBytes = 8 * request.body.count
        request.charge?.bytes += parsedBytes
        start { value in
            request.charge?.bytes -= parsedBytes
            run { () throws(Refusal) in try step(value) }
        }
        return Answer(body: nil)
    }

    /// Goes on once everything that has been committed so far is synced.
    func afterSync(_ step: @escaping () throws(Refusal) -> Answer<Asked.Reply>) -> Answer<Asked.Reply> {
        later { synced in
            engine.commitLoop.afterSync(for: request) { synced(()) }
        } then: { () throws(Refusal) in
            request.mayShowUnsynced = false
            return try step()
        }
    }

    /// Answers a request that has committed an event, as `.reply` would. The reply is made on the writer's thread.
    func replyWhenStored(_ reply: @escaping @Sendable () -> Asked.Reply) -> Answer<Asked.Reply> {
        engine.responder.replyWhenStored(to: request, making: reply)
        return Answer(body: nil)
    }

    /// Goes on after long work on another thread, where it takes its turn with other callers' work.
    func afterJob<Value: Sendable>(
        on queue: FairQueue, _ work: @escaping @Sendable () throws(JournalError) -> Value,
        then step: @escaping Step<Value>
    ) -> Answer<Asked.Reply> {
        later { report in
            queue.run(for: request.requester, { Result(catching: work) }, then: report)
        } then: { result throws(Refusal) in
            try step(value(of: result))
        }
    }

    /// Puts the request on a wait list. It is handled again from the start, or gets the list's empty reply.
    func wait(on list: WaitList, label: String?, untilMilliseconds deadline: Int) -> Answer<Asked.Reply> {
        list.add(WaitList.Wait(request: request, label: label, deadlineMilliseconds: deadline))
        return Answer(body: nil)
    }

    /// What was read from storage. A failure goes into the status, and the request is refused.
    func value<Value>(of result: Result<Value, JournalError>) throws(Refusal) -> Value {
        do { return try result.get() } catch {
            engine.store.health.note(unreadable: error)
            throw CommitLoop.unavailable
        }
    }
}
