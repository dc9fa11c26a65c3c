import Arguments
import CupcakeClient

private let consumerOption = Option("consumer", value: "NAME", help: "The name under which the daemon keeps your place")
private let startOption = Option(
    "start", value: "WHERE", help: "Where a new consumer starts: beginning (the default) or now",
    completion: .words(Consumer.Start.names))
private let putAsideOption = Option(
    "put-aside", help: "When the command fails, go on with later events, and try that one again for three days")
private let untilEmptyOption = Option("until-empty", help: "Stop when no event is waiting")

extension Command {
    static let eventsWork = Command(
        "work", summary: "Give each event to a command, in order",
        details: """
            The command gets one event as a line of JSON on its standard input. If it exits with 0 the event is
            acknowledged. Otherwise it gets the same event again after a pause, which doubles from a second to a minute.
            No event is skipped.

            With --put-aside, a failed event holds up no other. It comes again after a pause that doubles up to half an
            hour, and is given up after three days. `cupcake events stuck` lists such events.

            Each event is handled at least once: if the worker dies before the daemon hears that it has finished, the
            next one gets the same event. The event's id tells a repeat. Run one worker for each consumer.

            A worker outlasts a restart of the daemon. On SIGTERM or SIGINT it waits for its command, and exits with 0.
            """,
        operands: [.command], options: [consumerOption, startOption, putAsideOption, untilEmptyOption],
        examples: [
            "cupcake events work --consumer books -- ./add-to-books",
            "cupcake events work --consumer log --until-empty -- tee -a events.jsonl",
        ]
    ) { session in
        guard let consumer = session.given.value(consumerOption) else {
            throw UsageError("--consumer is missing: the name under which the daemon keeps your place")
        }
        let start: Consumer.Start = try session.given.choice(startOption) ?? .beginning
        let worker = try Worker(session, stopsWhenEmpty: session.given.has(untilEmptyOption))
        let putsAside = session.given.has(putAsideOption)
        try await worker.work(
            through: ConsumerQueue(worker: worker, consumer: consumer, start: start, putsAside: putsAside))
    }
}

/// A consumer's events as work for a worker. An event that was not acknowledged is the next one again.
private struct ConsumerQueue: WorkQueue {
    let worker: Worker
    let consumer: String
    let start: Consumer.Start
    let putsAside: Bool

    func next(waitSeconds: Int) async throws -> ShopEvent? {
        try await worker.ask(.events(consumer: consumer, start: start, limit: 1, waitSeconds: waitSeconds)).value.first
    }

    func handle(_ event: ShopEvent) async throws -> Bool {
        guard let failure = try await worker.start(on: event.json).wait().failure else {
            let reply = try await worker.report(.acknowledge(consumer: consumer, event: event.cursor))
            try worker.session.show(json: reply.json, or: [])
            return true
        }
        Screen.error.warn("\(worker.command.name) \(failure) on event \(event.cursor), which it will get again")
        guard putsAside else { return false }
        do {
            _ = try await worker.report(
                .putAside(consumer: consumer, event: event.cursor, Setback("the command \(failure)")))
            return true
        } catch let refused as CommandError where refused.refusal?.code == .invalid {
            // The consumer has put aside as many events as it may, so this one keeps its place.
            Screen.error.warn("\(refused.message)")
            return false
        }
    }
}
