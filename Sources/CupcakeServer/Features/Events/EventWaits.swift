import CupcakeCore
import CupcakeProtocol

/// The reads that wait for an event. A consumer's read has that consumer's name as its label.
final class EventWaits: Feature {
    let waiting: WaitList
    /// The consumers that may have something to read, although no event is new.
    var consumersToServe: Set<String> = []
    /// How many events there were when the reads were last served.
    private var servedEventCount = 0

    init(responder: Responder) { waiting = WaitList(responder: responder, emptyReply: EventsReply([])) }

    var waits: WaitList? { waiting }

    func tick(in engine: Engine) {
        guard !waiting.isEmpty else { return }
        for (name, place) in engine.shop.consumers.places where place.dueEvent(at: engine.now.timestamp) != nil {
            consumersToServe.insert(name)
        }
    }

    func serveWaits(in engine: Engine) {
        let eventCount = engine.store.index.events.count
        let hasNewEvent = exchange(&servedEventCount, with: eventCount) != eventCount
        guard hasNewEvent || !consumersToServe.isEmpty else { return }
        let names = exchange(&consumersToServe, with: [])
        let due = waiting.take { hasNewEvent || $0.label.map(names.contains) == true }
        for request in due { engine.dispatch(request) }
    }
}
