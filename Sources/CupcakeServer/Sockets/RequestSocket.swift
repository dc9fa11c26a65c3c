import CupcakeCore
import Posix
import ZeroMQ

/// A ROUTER socket.
final class RequestSocket {
    /// A caller is promised 1,000 unread replies. libzmq's count of them can be out by half of this limit.
    private static let replyQueue: Int32 = 2200

    let socket: Socket
    let trust: Trust
    let endpoints: [Endpoint]
    /// This socket's place among the request sockets, for `Route.socket`.
    private let index: Int
    private var userNames = UserNames()

    init(_ endpoints: [Endpoint], trust: Trust, index: Int, in context: Context) throws(SystemError) {
        let options: [Socket.Option] = [
            .sendQueue(Self.replyQueue), .reportUndeliverable, .longestFrame(1 << 20), .linger(milliseconds: 500),
        ]
        socket = try Socket(.router, in: context, options: trust.options + options)
        self.trust = trust
        self.index = index
        self.endpoints = try endpoints.map(socket.bind)
    }

    func receive(at now: Moment) -> PendingRequest? {
        var envelope = Envelope()
        while socket.receiveFrame() {
            guard socket.hasMoreFrames else {
                let route = Route(socket: index, envelope: envelope)
                return PendingRequest(Array(socket.frame), from: peer, route: route, at: now)
            }
            envelope.append(socket.frame)
        }
        return nil
    }

    /// Who sent the last frame. Ask at a message's body, because libzmq may leave this off the routing id.
    private var peer: Peer {
        switch trust {
        case .local: .local(user: userNames.name(of: socket.senderUserID))
        case .anonymous: .anonymous
        case .curve: .curve(key: socket.senderKey)
        }
    }

    func send(_ reply: Frame, envelope: Envelope) -> Bool {
        envelope.frames.allSatisfy { $0.withUnsafeBufferPointer { socket.sendFrame($0, more: true) } == .queued }
            && socket.sendLastFrame(reply) == .queued
    }
}
