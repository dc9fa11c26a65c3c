import CupcakeProtocol
import CupcakeValues
import JSON
import Posix
import ZeroMQ

/// The socket for requests, and the requests that await a reply on it.
///
/// A request is sent only once the connection's handshake has finished, and is sent again on each new connection. So
/// the channel knows whether a request may have reached the daemon.
final class RequestChannel {
    struct Pending {
        let bytes: [UInt8]
        let deadline: Int
        let answer: Connection.Answer
        var sendCount = 0
        /// How often a standby has answered it.
        var standbyCount = 0

        var wasSent: Bool { sendCount > 0 }
    }

    /// The most requests that are sent and not yet answered. With more, the daemon could drop replies.
    private static let window = 1000
    /// With libzmq's pause between attempts, this many take about half a second.
    private static let attemptsBeforeGivingUp = 4

    private let target: Target
    private var link: (monitor: Monitor, dealer: Socket)?
    private var isEstablished = false
    private var lastEvent: Monitor.Event?
    private var failedAttempts = 0
    private var cutHandshakes = 0
    private var pending: [Int: Pending] = [:]
    /// The requests that have not been sent on the present connection, oldest first.
    private var unsent: ArraySlice<Int> = []
    /// When to look for expired requests next. No request's deadline is earlier than this.
    private var nextDeadline: Int?
    /// Nil with only one endpoint.
    private var search: LeaderSearch?

    init(target: Target) {
        self.target = target
        search = target.endpoints.count > 1 ? LeaderSearch() : nil
    }

    /// When `advance` must next be called, even if no socket has input.
    func nextWake(after now: Int) -> Int? {
        search == nil || pending.isEmpty ? nextDeadline : now + LeaderSearch.checkMilliseconds
    }

    var sockets: [Socket] { link.map { [$0.dealer, $0.monitor.socket] } ?? [] }

    func add(_ id: Int, _ request: Pending) {
        if !isEstablished, let error = target.socketFileError {
            return request.answer.resume(returning: .failure(error))
        }
        if pending.isEmpty { search?.noteSignOfLife(at: monotonicMicroseconds() / 1000) }
        pending[id] = request
        unsent.append(id)
        nextDeadline = min(nextDeadline ?? .max, request.deadline)
    }

    func cancel(_ id: Int) { finish(where: { key, _ in key == id }) { _ in .failure(.cancelled) } }

    func advance(at now: Int, opening open: (Socket.Kind) throws(SystemError) -> Socket) {
        while let bytes = link?.dealer.receive()?.last {
            guard let reply = try? JSON(parsing: bytes), let id = reply["requestId"]?.int else { continue }
            search?.noteSignOfLife(at: now)
            take(reply, to: id, at: now)
        }
        while let event = link?.monitor.next() { handle(event) }
        switch pending.isEmpty ? nil : search?.action(at: now, isEstablished: isEstablished) {
        case .probe: link?.dealer.send([LeaderSearch.probe])
        case .tryNextEndpoint: tryNextEndpoint(at: now)
        case .wait, nil: break
        }
        if let nextDeadline, now >= nextDeadline { expire(at: now) }
        if pending.isEmpty, !isEstablished { disconnect() }
        if link == nil, !pending.isEmpty { connect(open) }
        while isEstablished, pending.count - unsent.count < Self.window, let id = unsent.popFirst() {
            pending[id]?.sendCount += 1
            link?.dealer.send([pending[id]?.bytes ?? []])
        }
    }

    /// A standby's answer is passed on only once every endpoint has had its chance to be the leader.
    private func take(_ reply: JSON, to id: Int, at now: Int) {
        if search != nil, ClusterStatus(in: reply)?.isLeader == false,
            pending[id]?.standbyCount ?? 0 < target.endpoints.count
        {
            pending[id]?.standbyCount += 1
            pending[id]?.sendCount -= 1
            return tryNextEndpoint(at: now)
        }
        guard let request = pending.removeValue(forKey: id) else { return }
        request.answer.resume(returning: .success((reply, wasResent: request.sendCount > 1)))
    }

    private func tryNextEndpoint(at now: Int) {
        disconnect()
        target.moveToNextEndpoint()
        search?.noteSignOfLife(at: now)
    }

    private func handle(_ event: Monitor.Event) {
        defer { lastEvent = event }
        switch event {
        case .connected:
            failedAttempts = 0
        case .established:
            isEstablished = true
            cutHandshakes = 0
        case .connectFailed where search != nil, .disconnected where search != nil && !isEstablished:
            // No node listens during a takeover, so requests wait for their deadlines.
            search?.noteConnectionFailed()
        case .disconnected where lastEvent == .connected:
            // The peer is another kind of socket. libzmq disconnects from it without a reason, and does not retry.
            finish(where: { !$1.wasSent }) { _ in .failure(target.wrongSocket) }
        case .disconnected:
            // The socket is replaced, because the old one would send what it still has queued as well as the resent
            // requests.
            if isEstablished { disconnect() }
        case .connectFailed:
            failedAttempts += 1
            // After a cut handshake the daemon was there a moment ago, and may be restarting.
            guard failedAttempts >= Self.attemptsBeforeGivingUp, cutHandshakes == 0 else { return }
            finish(where: { !$1.wasSent }) { _ in .failure(target.noDaemon) }
        case .handshakeCut:
            // One cut handshake may only mean that the daemon has just died, so it takes three to give up. Requests
            // that were sent before keep waiting, because a tunnel cuts every handshake while its daemon restarts.
            cutHandshakes += 1
            guard cutHandshakes >= 3 else { return }
            finish(where: { !$1.wasSent }) { _ in .failure(target.explain(event)) }
        case .keyRefused, .mechanismMismatch:
            fail(with: target.explain(event))
        }
    }

    private func connect(_ open: (Socket.Kind) throws(SystemError) -> Socket) {
        do {
            let dealer = try open(.dealer)
            link = (try Monitor(dealer), dealer)
            try dealer.connect(target.endpoint)
        } catch { fail(with: .unreachable(error.description)) }
    }

    func disconnect() {
        link = nil
        isEstablished = false
        failedAttempts = 0
        cutHandshakes = 0
        unsent = pending.keys.sorted()[...]
    }

    private func fail(with error: ClientError) {
        finish(where: { _, _ in true }) { .failure($0.wasSent ? .outcomeUnknown(error.description) : error) }
        disconnect()
    }

    private func expire(at now: Int) {
        let count = pending.count
        finish(where: { $1.deadline <= now }) {
            $0.wasSent || isEstablished ? .success(nil) : .failure(target.noDaemon)
        }
        nextDeadline = pending.values.map(\.deadline).min()
        // A request may have expired because the connection died without closing, so a new one is made.
        if pending.count < count, isEstablished { disconnect() }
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
