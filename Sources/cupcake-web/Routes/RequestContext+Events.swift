import CupcakeClient
import HTTP

extension RequestContext {
    /// The id of the last event of an order's stream.
    private static let finalEventID = "finished"
    private static let interruptedEvent = #"{"event":"interrupted"}"#

    /// Responds with an event for each of the watch's updates. Every snapshot carries the warnings about the query.
    func stream<Snapshot, Change>(_ watch: Watch<Snapshot, Change>) async throws(Failure) -> Response {
        // Check that the daemon answers now, because a 503 cannot be sent once the stream has begun.
        _ = try await daemon.send(.hello)
        return try openStream { stream in
            // A watch retries by itself only after its first snapshot, and a large one may time out on a busy machine.
            while true {
                do throws(ClientError) { return try await send(watch, to: stream) } catch {
                    if case .refused(let refusal) = error, !refusal.isRetryable { return }
                }
                await stream.send(Self.interruptedEvent)
                try await Task.sleep(for: .seconds(1))
            }
        }
    }

    private func send<Snapshot, Change>(
        _ watch: Watch<Snapshot, Change>, to stream: EventStream
    ) async throws(ClientError) {
        for try await update in watch {
            let warnings = if case .snapshot = update.content { warningMembers() } else { [JSONMember]() }
            await stream.send(update.json.addingMembers(warnings))
        }
    }

    /// Responds with a snapshot of the order each time it changes, until it is delivered or cancelled.
    func streamOneOrder() async throws(Failure) -> Response {
        let call = Call.order(try orderReference())
        let order = try await daemon.send(call).value
        // An EventSource reconnects whenever its stream ends, until it is answered with 204.
        if !order.status.isOpen, request.headers["last-event-id"] == Self.finalEventID { return Response(status: 204) }
        return try openStream { stream in
            var signals = daemon.signals(for: order).makeAsyncIterator()
            var lastEvent: String?
            while true {
                let answer = try? await daemon.send(call)
                let event = answer.map(snapshotEvent) ?? Self.interruptedEvent
                if answer?.value.status.isOpen == false { return await stream.send(event, id: Self.finalEventID) }
                if event != lastEvent { await stream.send(event) }
                lastEvent = event
                if answer == nil {
                    try await Task.sleep(for: .seconds(1))
                } else if await signals.next() == nil {
                    return
                }
            }
        }
    }

    private func snapshotEvent(of order: Order, in reply: Reply<Order>) -> String {
        let orderMember = JSONMember(name: "order", json: reply.json(of: "order") ?? "null")
        return #"{"event":"snapshot"}"#.addingMembers([orderMember] + order.displayMembers + warningMembers())
    }

    /// Responds with an event stream that ends when `produce` returns or throws.
    private func openStream(
        _ produce: @escaping @Sendable (EventStream) async throws -> Void
    ) throws(Failure) -> Response {
        try streamLimit.acquire(for: request.address, isStaff: daemon.isStaff)
        let stream = EventStream { stream in
            try? await produce(stream)
            streamLimit.release(for: request.address)
        }
        return Response(stream)
    }
}
