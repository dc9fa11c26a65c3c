import JSON
import Posix
import ZeroMQ

/// The requests that await a reply. Each is sent only over a finished handshake, and again over every new one,
/// so a request that was never sent is known to have done nothing.
final class RequestLine {
    struct Pending {
        let bytes: [UInt8]
        let deadline: Int
        let answer: Connection.Answer
        var sendings = 0

        var wasSent: Bool { sendings > 0 }
    }

    /// The daemon keeps every reply while no more than this many are unread.
    private static let window = 1000
    /// With libzmq's pause between attempts, about half a second.
    private static let attemptsBeforeGivingUp = 4

    private let target: Target
    private var link: (monitor: Monitor, dealer: Socket)?
    private var isEstablished = false
    private var lastEvent: Monitor.Event?
    private var failedAttempts = 0
    private var cutHandshakes = 0
    private var pending: [Int: Pending] = [:]
    /// What has not gone over the present connection, oldest first.
    private var unsent: ArraySlice<Int> = []
    /// No request's deadline is earlier.
    private(set) var nextDeadline: Int?

    init(target: Target) { self.target = target }

    var sockets: [Socket] { link.map { [$0.dealer, $0.monitor.socket] } ?? [] }

    func add(_ id: Int, _ request: Pending) {
        if !isEstablished, let obstacle = target.obstacle {
            return request.answer.resume(returning: .failure(obstacle))
        }
        pending[id] = request
        unsent.append(id)
        nextDeadline = min(nextDeadline ?? .max, request.deadline)
    }

    func cancel(_ id: Int) { finish(where: { key, _ in key == id }) { _ in .failure(.cancelled) } }

    func advance(at now: Int, opening open: (Socket.Kind) throws(SystemError) -> Socket) {
        while let bytes = link?.dealer.receive()?.last {
            guard let reply = try? JSON(parsing: bytes), let id = reply["requestId"]?.int else { continue }
            guard let request = pending.removeValue(forKey: id) else { continue }
            request.answer.resume(returning: .success((reply, wasResent: request.sendings > 1)))
        }
        while let event = link?.monitor.next() { handle(event) }
        if let nextDeadline, now >= nextDeadline { expire(at: now) }
        if pending.isEmpty, !isEstablished { hangUp() }
        if link == nil, !pending.isEmpty { dial(open) }
        while isEstablished, pending.count - unsent.count < Self.window, let id = unsent.popFirst() {
            pending[id]?.sendings += 1
            link?.dealer.send([pending[id]?.bytes ?? []])
        }
    }

    private func handle(_ event: Monitor.Event) {
        defer { lastEvent = event }
        switch event {
        case .connected:
            failedAttempts = 0
        case .established:
            (isEstablished, cutHandshakes) = (true, 0)
        case .disconnected where lastEvent == .connected:
            // libzmq gives no reason for leaving a socket of another kind, and does not try it again.
            finish(where: { !$1.wasSent }) { _ in .failure(target.wrongSocket) }
        case .disconnected:
            // A new socket, because the old one would deliver what it has queued after the resent requests.
            if isEstablished { hangUp() }
        case .connectFailed:
            failedAttempts += 1
            // After a cut handshake the daemon was there a moment ago, and may be restarting.
            guard failedAttempts >= Self.attemptsBeforeGivingUp, cutHandshakes == 0 else { return }
            finish(where: { !$1.wasSent }) { _ in .failure(target.noDaemon) }
        case .handshakeCut:
            // One cut may be a daemon that died just then. A tunnel cuts them all while its daemon restarts, so
            // a request that has once got through waits.
            cutHandshakes += 1
            guard cutHandshakes >= 3 else { return }
            finish(where: { !$1.wasSent }) { _ in .failure(target.explain(event)) }
        case .keyRefused, .mechanismMismatch:
            fail(with: target.explain(event))
        }
    }

    private func dial(_ open: (Socket.Kind) throws(SystemError) -> Socket) {
        do {
            let dealer = try open(.dealer)
            link = (try Monitor(dealer), dealer)
            try dealer.connect(target.endpoint)
        } catch { fail(with: .unreachable(error.description)) }
    }

    func hangUp() {
        (link, isEstablished, failedAttempts, cutHandshakes) = (nil, false, 0, 0)
        unsent = pending.keys.sorted()[...]
    }

    private func fail(with error: ClientError) {
        finish(where: { _, _ in true }) { .failure($0.wasSent ? .outcomeUnknown(error.description) : error) }
        hangUp()
    }

    private func expire(at now: Int) {
        let count = pending.count
        finish(where: { $1.deadline <= now }) {
            $0.wasSent || isEstablished ? .success(nil) : .failure(target.noDaemon)
        }
        nextDeadline = pending.values.map(\.deadline).min()
        // Silence may be a connection that died without closing.
        if pending.count < count, isEstablished { hangUp() }
    }

    private func finish(
        where isDone: (Int, Pending) -> Bool, _ result: (Pending) -> Result<Connection.Arrival?, ClientError>
    ) {
        for (id, request) in pending where isDone(id, request) {
            pending[id] = nil
            request.answer.resume(returning: result(request))
        }
        unsent.removeAll { pending[$0] == nil }
    }
}
