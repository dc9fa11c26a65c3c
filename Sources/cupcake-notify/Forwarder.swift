import CupcakeClient
import Posix

/// Takes one consumer's events to its destination, at least once. The daemon keeps those that fail, and times the retries.
actor Forwarder {
    /// An attempt that took so long that the forwarder went on without it.
    private struct SlowAttempt {
        let task: Task<Void, Never>
        var isOver = false
    }

    /// Short, because a connection that has died in silence is noticed only when a read runs out.
    private static let waitSeconds = 10
    /// How long later events wait for an attempt, unless the destination keeps them in order.
    private static let patience = Duration.seconds(5)
    private static let mostSlowAttempts = 10
    private static let slowReason = "the server is slow to answer"

    nonisolated let consumer: String
    private let client: CupcakeClient
    private let destination: any Destination
    /// By order number. An order has one attempt at a time, or an older message could arrive after a newer one.
    private var slowAttempts: [Int?: SlowAttempt] = [:]
    private var lastFailedCursor = 0

    init(to destination: any Destination, from client: CupcakeClient) {
        consumer = "notify-\(destination.name)"
        self.client = client
        self.destination = destination
    }

    /// Creates the consumer, unless an earlier run has. What is stuck is tried at once, since the settings may be new.
    func register() async throws(ClientError) {
        try await ask(.events(consumer: consumer, start: .now, limit: 1))
        for stuck in try await ask(.stuckEvents(consumer: consumer)) where !stuck.isGivenUp {
            try await ask(.retry(consumer: consumer, event: stuck.event.cursor))
        }
    }

    /// Returns when its task has been cancelled, and the attempts that were under way are over.
    func run() async {
        while !Task.isCancelled {
            do { try await forwardNextPage() } catch {
                guard error != .cancelled else { break }
                Log.error("\(destination.name): the daemon refused: \(error)")
                try? await Task.sleep(for: .seconds(Self.waitSeconds))
            }
        }
        for attempt in slowAttempts.values { await attempt.task.value }
    }

    private func forwardNextPage() async throws(ClientError) {
        // An attempt is forgotten only before a read. One that ends during the read may still have its event in the page.
        slowAttempts = slowAttempts.filter { !$0.value.isOver }
        let events = try await ask(.events(consumer: consumer, start: .now, waitSeconds: Self.waitSeconds))
        for (index, event) in events.enumerated() where !Task.isCancelled {
            if destination.wants(event) {
                // After a setback the daemon decides what comes next.
                guard try await forward(event) else { return }
            } else if index == events.count - 1 || destination.wants(events[index + 1]) {
                // Each acknowledgement is a synced record, so a run of unwanted events shares one.
                try await tell(.acknowledge(consumer: consumer, event: event.cursor))
            }
        }
    }

    /// Returns whether the event has been delivered.
    private func forward(_ event: ShopEvent) async throws(ClientError) -> Bool {
        if let slow = slowAttempts[event.number] {
            if !slow.isOver { try await putAside(event, after: Undelivered(Setback(Self.slowReason))) }
            return false
        }
        let timer = Task { try await Task.sleep(for: Self.patience) }
        let attempt = Task { [destination, client] () -> Undelivered? in
            defer { timer.cancel() }
            do throws(Undelivered) { try await destination.deliver(event, asking: client) } catch { return error }
            return nil
        }
        if !destination.keepsOrder, slowAttempts.count < Self.mostSlowAttempts, (try? await timer.value) != nil {
            await goOn(without: attempt, at: event)
            return false
        }
        let failure = await attempt.value
        try await report(failure, of: event)
        return failure == nil
    }

    /// Puts the event aside, and leaves the attempt to report its own outcome.
    private func goOn(without attempt: Task<Undelivered?, Never>, at event: ShopEvent) async {
        // If the daemon refuses either request, the event comes again or its consumer is gone, and nothing is lost.
        _ = try? await putAside(event, after: Undelivered(Setback(Self.slowReason, retrySeconds: 30)))
        let task = Task {
            try? await report(await attempt.value, of: event)
            slowAttempts[event.number]?.isOver = true
        }
        slowAttempts[event.number] = SlowAttempt(task: task)
    }

    private func report(_ failure: Undelivered?, of event: ShopEvent) async throws(ClientError) {
        let subject = "\(destination.name): event \(event.cursor)" + (event.number.map { ", order \($0)" } ?? "")
        guard let failure else {
            try await tell(.acknowledge(consumer: consumer, event: event.cursor))
            if event.isRetry || event.cursor == lastFailedCursor { Log.info("\(subject): no longer stuck") }
            return
        }
        let setback = try await putAside(event, after: failure)
        lastFailedCursor = event.cursor
        Log.error("\(subject): \(setback.isDropped ? "dropped" : "not delivered"): \(setback.reason)")
    }

    /// Returns what the daemon was told.
    @discardableResult
    private func putAside(_ event: ShopEvent, after failure: Undelivered) async throws(ClientError) -> Setback {
        var setback = failure.setback
        setback.isInOrder = destination.keepsOrder
        do { try await tell(.putAside(consumer: consumer, event: event.cursor, setback)) } catch {
            guard case .refused(let refusal) = error,
                refusal.fields.first?.code == FieldFault.Kind.limitReached.rawValue
            else { throw error }
            // The consumer has put aside as many events as it may. If the server is at fault, later ones wait, so that
            // none is lost. But they do not wait for one recipient, or a visitor with bad addresses could stop all mail.
            setback = Setback(setback.reason, isInOrder: !failure.isRecipientsOwn, isDropped: failure.isRecipientsOwn)
            try await tell(.putAside(consumer: consumer, event: event.cursor, setback))
        }
        return setback
    }

    /// Like `ask`, but a stop does not cancel it, so that what was delivered is noted and not sent again.
    private func tell(_ call: Call<[Consumer]>) async throws(ClientError) {
        let telling = Task { () -> ClientError? in
            do throws(ClientError) { try await ask(call) } catch { return error }
            return nil
        }
        if let error = await telling.value { throw error }
    }

    /// Waits for as long as the daemon is away, busy or unable to read or write.
    @discardableResult
    private func ask<Value>(_ call: Call<Value>) async throws(ClientError) -> Value {
        var hasFailed = false
        let value = try await client.sendUntilAnswered(call) { error in
            if !hasFailed { Log.info("\(destination.name): waiting for the daemon: \(error)") }
            hasFailed = true
        }
        if hasFailed { Log.info("\(destination.name): the daemon answers again") }
        return value
    }
}
