import CupcakeClient
import ProgramSupport

/// Takes one consumer's events to its destination, in order and at least once.
struct Forwarder: Sendable {
    /// Short, because a connection that has died in silence is noticed only when a read runs out.
    private static let waitSeconds = 10

    let client: CupcakeClient
    let destination: any Destination

    var consumer: String { "notify-\(destination.name)" }

    /// Creates the consumer, unless an earlier run has.
    func register() async throws(ClientError) {
        _ = try await sendUntilAnswered(.events(consumer: consumer, start: .now, limit: 1))
    }

    /// Returns when its task is cancelled.
    ///
    /// After a failure it reads from the consumer's cursor again, where it could keep the event. That way it sees a
    /// restore, and staff can skip an event by acknowledging it.
    func run() async {
        var backoff = Backoff()
        var isFailing = false
        while !Task.isCancelled {
            do {
                try await forwardNextPage {
                    if isFailing { log("\(destination.name): delivering again") }
                    isFailing = false
                    backoff = Backoff()
                }
            } catch {
                guard !Task.isCancelled else { return }
                isFailing = true
                let seconds = backoff.nextSeconds(atLeast: error.retryAfterSeconds)
                log("\(destination.name): \(error.reason); trying again in \(Int(seconds.rounded(.up))) s")
                try? await Task.sleep(for: .seconds(seconds))
            }
        }
    }

    private func forwardNextPage(onProgress: () -> Void) async throws(DeliveryFailure) {
        let events = try await readNextPage()
        for (index, event) in events.enumerated() where !Task.isCancelled {
            if destination.wants(event) {
                do { try await destination.deliver(event, asking: client) } catch {
                    throw DeliveryFailure(
                        reason: "event \(event.cursor): \(error.reason)", retryAfterSeconds: error.retryAfterSeconds)
                }
                try await acknowledge(event)
                onProgress()
            } else if index == events.count - 1 || destination.wants(events[index + 1]) {
                // Each acknowledgement is a synced record, so a run of unwanted events shares one.
                try await acknowledge(event)
            }
        }
    }

    private func readNextPage() async throws(DeliveryFailure) -> [ShopEvent] {
        do {
            return try await sendUntilAnswered(.events(consumer: consumer, start: .now, waitSeconds: Self.waitSeconds))
        } catch { throw DeliveryFailure(reason: "cannot read events: \(error)") }
    }

    private func acknowledge(_ event: ShopEvent) async throws(DeliveryFailure) {
        // A task of its own is not cancelled with this one, so what was delivered is noted even during a stop.
        let acknowledging = Task {
            try await sendUntilAnswered(.acknowledge(consumer: consumer, through: event.cursor))
        }
        do { _ = try await acknowledging.value } catch {
            throw DeliveryFailure(reason: "cannot acknowledge event \(event.cursor): \(error)")
        }
    }

    /// Waits for as long as the daemon is away, busy or unable to write. To give up on an acknowledgement would send
    /// its event again at every attempt.
    private func sendUntilAnswered<Value>(_ call: Call<Value>) async throws(ClientError) -> Value {
        var hasFailed = false
        while true {
            do {
                let reply = try await client.reply(to: call)
                for warning in reply.warnings { log("\(destination.name): \(warning)") }
                let value = try reply.value
                if hasFailed { log("\(destination.name): the daemon answers again") }
                return value
            } catch {
                guard error.isTemporary else { throw error }
                if !hasFailed { log("\(destination.name): waiting for the daemon: \(error)") }
                hasFailed = true
                guard (try? await Task.sleep(for: .milliseconds(500))) != nil else { throw .cancelled }
            }
        }
    }
}
