import CupcakeClient
import CupcakeProtocol
import HTTP
import JSON

extension RouteContext {
    /// The id of the last event of an order's stream.
    private static let finalEventID = "finished"
    private static let interruptedEvent = #"{"event":"interrupted"}"#

    /// Responds with an event for each of the watch's updates.
    func stream<Snapshot, Change>(_ watch: Watch<Snapshot, Change>) async throws(ErrorResponse) -> HTTPResponse {
        // Check that the daemon answers now, because a 503 cannot be sent once the stream has begun.
        _ = try await daemon.send(.hello)
        return try openStream { stream in
            // A watch retries by itself only after its first snapshot, and a large one may time out on a busy machine.
            while true {
                do throws(ClientError) {
                    for try await update in watch {
                        guard await !daemon.hasSessionEnded() else { return }
                        await stream.send(update.json)
                    }
                    return
                } catch {
                    if case .refused(let refusal) = error, !refusal.isRetryable { return }
                }
                await stream.send(Self.interruptedEvent)
                try await Task.sleep(for: .seconds(1))
            }
        }
    }

    /// Responds with a snapshot of the order each time it changes, until it is delivered or cancelled.
    func streamOneOrder() async throws(ErrorResponse) -> HTTPResponse {
        let order = try await ask(GetOrder.self).reply.order
        // An EventSource reconnects whenever its stream ends, until it is answered with 204.
        if !order.status.isOpen, request.headers["last-event-id"] == Self.finalEventID {
            return HTTPResponse(status: 204)
        }
        return try openStream { stream in
            var signals = daemon.signals(for: order).makeAsyncIterator()
            var lastEvent: String?
            while true {
                let answer = try? await ask(GetOrder.self)
                let event = answer.map(snapshotEvent) ?? Self.interruptedEvent
                if answer?.reply.order.status.isOpen == false { return await stream.send(event, id: Self.finalEventID) }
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

    private func waitForEndOfSession() async throws {
        repeat { try await Task.sleep(for: .seconds(1)) } while await !daemon.hasSessionEnded()
    }

    private func snapshotEvent(of answer: Answer<OrderReply>) -> String {
        JSONWriter.text { writer in
            writer.member("event", "snapshot")
            writer.members(of: answer.json) { $0 == "order" }
            answer.reply.writeDisplayMembers(to: &writer)
        }
    }

    /// Responds with an event stream that ends when `produce` returns or throws, or the sender's session ends.
    private func openStream(
        _ produce: @escaping @Sendable (EventStream) async throws -> Void
    ) throws(ErrorResponse) -> HTTPResponse {
        try streamLimit.acquire(for: request.address, isStaff: daemon.isStaff)
        let stream = EventStream { stream in
            await withTaskGroup { tasks in
                tasks.addTask { try? await produce(stream) }
                if daemon.hasSession { tasks.addTask { try? await waitForEndOfSession() } }
                await tasks.next()
                tasks.cancelAll()
            }
            streamLimit.release(for: request.address)
        }
        return HTTPResponse(stream)
    }
}
