import CZMQ
import Glibc
import Posix

/// Owns libzmq's I/O thread. It ends with the last of its sockets, once their lingering messages are sent.
package final class Context {
    let handle: UnsafeMutableRawPointer

    package init() throws(SystemError) {
        guard let handle = zmq_ctx_new() else { throw SystemError(errno, "start ZeroMQ") }
        self.handle = handle
        zmq_ctx_set(handle, ZMQ_MAX_SOCKETS, 16384)
    }

    deinit { _ = try? systemCall("stop ZeroMQ") { zmq_ctx_term(handle) } }
}

/// A ZeroMQ socket that never blocks. It is not `Sendable`: it belongs to the thread that made it.
package final class Socket {
    package enum Kind {
        case router, dealer, publisher, subscriber, pair
    }

    package enum Delivery {
        case queued, queueFull, peerGone
    }

    let context: Context
    let handle: UnsafeMutableRawPointer
    let descriptor: Int32
    /// False after a receive found nothing, until the socket is used again or `poll` finds its descriptor readable.
    package internal(set) var mayHaveInput = true
    private let message = UnsafeMutablePointer<zmq_msg_t>.allocate(capacity: 1)

    package init(_ kind: Kind, in context: Context, options: [Option] = []) throws(SystemError) {
        let type =
            switch kind {
            case .router: ZMQ_ROUTER
            case .dealer: ZMQ_DEALER
            case .publisher: ZMQ_XPUB
            case .subscriber: ZMQ_SUB
            case .pair: ZMQ_PAIR
            }
        guard let handle = zmq_socket(context.handle, type) else {
            message.deallocate()
            throw SystemError(errno, "open a ZeroMQ socket")
        }
        self.context = context
        self.handle = handle
        descriptor = Self.integer(ZMQ_FD, of: handle)
        zmq_msg_init(message)
        for option in [.linger(milliseconds: 0)] + options { try set(option) }
    }

    deinit {
        zmq_msg_close(message)
        message.deallocate()
        zmq_close(handle)
    }

    /// Binds, and returns the endpoint with the port that was chosen for a `*`.
    @discardableResult
    package func bind(_ endpoint: Endpoint) throws(SystemError) -> Endpoint {
        try set(.ipv6(endpoint.isIPv6))
        try bind(address: endpoint.address)
        guard case .tcp(let host, nil) = endpoint else { return endpoint }
        var name = [UInt8](repeating: 0, count: 256)
        var size = name.count
        try systemCall("name \(endpoint)") { zmq_getsockopt(handle, ZMQ_LAST_ENDPOINT, &name, &size) }
        let port = String(decoding: name.prefix { $0 != 0 }, as: UTF8.self).split(separator: ":").last
        return .tcp(host: host, port: port.flatMap { UInt16($0) })
    }

    package func connect(_ endpoint: Endpoint) throws(SystemError) {
        try set(.ipv6(endpoint.isIPv6))
        try connect(address: endpoint.address)
    }

    func bind(address: String) throws(SystemError) {
        mayHaveInput = true
        try systemCall("listen on \(address)") { zmq_bind(handle, address) }
    }

    func connect(address: String) throws(SystemError) {
        mayHaveInput = true
        try systemCall("connect to \(address)") { zmq_connect(handle, address) }
    }

    // MARK: Frames

    /// Moves to the next frame, if one is waiting. The frames of a message arrive together.
    package func receiveFrame() -> Bool {
        while zmq_msg_recv(message, handle, ZMQ_DONTWAIT) < 0 {
            guard errno != EINTR else { continue }
            mayHaveInput = false
            return false
        }
        mayHaveInput = true
        return true
    }

    /// The frame last received. The buffer is valid until the next frame is received.
    package var frame: UnsafeBufferPointer<UInt8> {
        .init(start: zmq_msg_data(message)?.assumingMemoryBound(to: UInt8.self), count: zmq_msg_size(message))
    }

    package var hasMoreFrames: Bool { zmq_msg_more(message) == 1 }

    /// The key under which `Authenticator` admitted the last frame's sender. Without CURVE, a peer can forge it.
    package var senderKey: String? { zmq_msg_gets(message, "User-Id").map { String(cString: $0) } }

    /// On ipc, the Unix user who sent the last frame. libzmq names such a peer `localhost:UID:GID:PID`.
    package var senderUserID: UInt32? {
        guard let address = zmq_msg_gets(message, "Peer-Address"), let colon = strchr(address, 0x3A) else { return nil }
        return UInt32(exactly: strtoul(colon + 1, nil, 10))
    }

    /// Sends one frame. If a message's first frame is not queued, do not send its other frames.
    package func sendFrame(_ frame: UnsafeBufferPointer<UInt8>, more: Bool) -> Delivery {
        deliver { zmq_send(handle, frame.baseAddress, frame.count, ZMQ_DONTWAIT | (more ? ZMQ_SNDMORE : 0)) }
    }

    /// Sends a message's last frame, and keeps it until libzmq has passed its bytes on or dropped them.
    package func sendLastFrame(_ frame: Frame) -> Delivery {
        let release: @convention(c) (UnsafeMutableRawPointer?, UnsafeMutableRawPointer?) -> Void = { _, frame in
            if let frame { Unmanaged<Frame>.fromOpaque(frame).release() }
        }
        var message = zmq_msg_t()
        let start = UnsafeMutableRawPointer(mutating: frame.bytes.baseAddress)
        let status = zmq_msg_init_data(
            &message, start, frame.bytes.count, release, Unmanaged.passRetained(frame).toOpaque())
        precondition(status == 0, "out of memory")
        defer { zmq_msg_close(&message) }
        return deliver { zmq_msg_send(&message, handle, ZMQ_DONTWAIT) }
    }

    private func deliver(_ send: () -> Int32) -> Delivery {
        mayHaveInput = true
        while send() < 0 {
            guard errno == EINTR else { return errno == EAGAIN ? .queueFull : .peerGone }
        }
        return .queued
    }

    // MARK: Whole messages

    package func receive() -> [[UInt8]]? {
        var frames: [[UInt8]] = []
        repeat {
            guard receiveFrame() else { return nil }
            frames.append(Array(frame))
        } while hasMoreFrames
        return frames
    }

    @discardableResult
    package func send(_ frames: [[UInt8]]) -> Delivery {
        for (index, frame) in frames.enumerated() {
            let delivery = frame.withUnsafeBufferPointer { sendFrame($0, more: index < frames.count - 1) }
            guard delivery == .queued else { return delivery }
        }
        return .queued
    }
}
