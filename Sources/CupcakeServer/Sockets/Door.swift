import JSON
import Posix
import ZeroMQ

/// How the callers on one transport come in. Each has sockets of its own, since each is trusted differently.
enum Trust: Equatable {
    case local, anonymous
    case curve(secretKey: CurveKey)

    var options: [Socket.Option] {
        // No limit on the receiving queue, and no ZMTP heartbeats: together they can make libzmq abort.
        let always: [Socket.Option] = [.receiveQueue(0), .backlog(4096), .handshakeTimeout(milliseconds: 10_000)]
        return switch self {
        case .local: always
        case .anonymous: always + [.keepAlive]
        case .curve(let secretKey): always + [.keepAlive, .curveServer(secretKey: secretKey)]
        }
    }
}

/// A ROUTER socket.
final class Door {
    struct Message {
        let envelope: Envelope
        let body: [UInt8]
        let hasTooManyFrames: Bool
    }

    static let mostEnvelopeFrames = 8
    /// libzmq refreshes its count only at half this, so a caller is sure of 1,000 unread replies.
    private static let replyQueue: Int32 = 2200

    static let largeReply = 4096
    private static let mostUnreadBytes = 32 << 20

    let socket: Socket
    let trust: Trust
    let endpoints: [Endpoint]
    /// The large replies that each caller has yet to read.
    private var backlogs: [[UInt8]: Backlog] = [:]

    init(_ endpoints: [Endpoint], trust: Trust, in context: Context) throws(SystemError) {
        let options: [Socket.Option] = [
            .sendQueue(Self.replyQueue), .reportUndeliverable, .longestFrame(1 << 20), .linger(milliseconds: 500),
        ]
        socket = try Socket(.router, in: context, options: trust.options + options)
        self.trust = trust
        self.endpoints = try endpoints.map(socket.bind)
    }

    /// Afterwards the socket is still at the body's frame, which says who sent it.
    func receive() -> Message? {
        var envelope = Envelope()
        var frames = 0
        var hasTooMany = false
        while socket.receiveFrame() {
            let frame = socket.frame
            guard socket.hasMoreFrames else {
                return Message(envelope: envelope, body: Array(frame), hasTooManyFrames: hasTooMany)
            }
            // The first frame is libzmq's own name for the caller.
            hasTooMany = hasTooMany || frames > Self.mostEnvelopeFrames || frame.count > UInt8.max
            guard !hasTooMany else { continue }
            frames += 1
            envelope.append(frame)
        }
        return nil
    }

    func send(_ reply: Bytes, envelope: Envelope) -> Bool {
        guard envelope.allFramesSatisfy({ socket.sendFrame($0, more: true) == .queued }) else { return false }
        guard reply.count >= Self.largeReply else { return socket.sendFrame(reply, more: false) == .queued }
        let caller = envelope.firstFrame
        let backlog = backlogs[caller] ?? Backlog()
        backlogs[caller] = backlog
        return socket.sendLastFrame(reply, counting: backlog) == .queued
    }

    func isSwamped(envelope: Envelope) -> Bool { backlogs[envelope.firstFrame]?.bytes ?? 0 > Self.mostUnreadBytes }

    func forgetEmptyBacklogs() { backlogs = backlogs.filter { $0.value.bytes > 0 } }
}
