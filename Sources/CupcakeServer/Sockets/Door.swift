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
        let envelope: [UInt8]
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
    private var backlogs: [ArraySlice<UInt8>: Backlog] = [:]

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
        var envelope: [UInt8] = []
        var frames = 0
        var hasTooMany = false
        while socket.receiveFrame() {
            guard socket.hasMoreFrames else {
                return Message(envelope: envelope, body: Array(socket.frame), hasTooManyFrames: hasTooMany)
            }
            // The first frame is libzmq's own name for the caller.
            hasTooMany = hasTooMany || frames > Self.mostEnvelopeFrames || socket.frame.count > UInt8.max
            guard !hasTooMany else { continue }
            if frames == 0 { envelope.reserveCapacity(24) }
            frames += 1
            envelope.append(UInt8(socket.frame.count))
            envelope += socket.frame
        }
        return nil
    }

    func send(_ reply: Bytes, envelope: [UInt8]) -> Bool {
        envelope.withUnsafeBufferPointer { frames in
            var offset = 0
            while offset < frames.count {
                let end = offset + 1 + Int(frames[offset])
                guard socket.sendFrame(Bytes(rebasing: frames[offset + 1..<end]), more: true) == .queued else {
                    return false
                }
                offset = end
            }
            guard reply.count >= Self.largeReply else { return socket.sendFrame(reply, more: false) == .queued }
            let backlog = backlogs[Self.caller(in: envelope)] ?? Backlog()
            backlogs[Self.caller(in: envelope)] = backlog
            return socket.sendLastFrame(reply, counting: backlog) == .queued
        }
    }

    func isSwamped(envelope: [UInt8]) -> Bool { backlogs[Self.caller(in: envelope)]?.bytes ?? 0 > Self.mostUnreadBytes }

    func forgetEmptyBacklogs() { backlogs = backlogs.filter { $0.value.bytes > 0 } }

    private static func caller(in envelope: [UInt8]) -> ArraySlice<UInt8> {
        envelope.prefix(1 + Int(envelope.first ?? 0))
    }
}
