import CZMQ
import Posix

extension Socket {
    /// Options take effect at the next bind or connect.
    package enum Option {
        case linger(milliseconds: Int32)
        /// Queue lengths in messages, where 0 is no limit.
        case sendQueue(Int32)
        case receiveQueue(Int32)
        /// A peer that sends a longer frame is disconnected.
        case longestFrame(Int64)
        case backlog(Int32)
        case handshakeTimeout(milliseconds: Int32)
        case reportUndeliverable, reportEverySubscription, keepAlive
        case ipv6(Bool)
        case subscribe(String)
        /// Encrypts connections, and accepts only the keys that the context's `Authenticator` admits.
        case curveServer(secretKey: CurveKey)
        /// Names the socket to the `Authenticator`. It must not be empty, and is set after `curveServer`.
        case domain(String)
        case curveClient(serverKey: CurveKey, secretKey: CurveKey)
    }

    /// `ZMQ_ZAP_ENFORCE_DOMAIN`, which the header hides as a draft. It denies everyone if no authenticator is bound.
    private static let enforceDomain: Int32 = 93

    package func set(_ option: Option) throws(SystemError) {
        switch option {
        case .linger(let time): try set(ZMQ_LINGER, time)
        case .sendQueue(let length): try set(ZMQ_SNDHWM, length)
        case .receiveQueue(let length): try set(ZMQ_RCVHWM, length)
        case .longestFrame(let size): try set(ZMQ_MAXMSGSIZE, bytes: withUnsafeBytes(of: size, Array.init))
        case .backlog(let length): try set(ZMQ_BACKLOG, length)
        case .handshakeTimeout(let time): try set(ZMQ_HANDSHAKE_IVL, time)
        case .reportUndeliverable: try set(ZMQ_ROUTER_MANDATORY, 1)
        case .reportEverySubscription: try set(ZMQ_XPUB_VERBOSE, 1)
        case .ipv6(let isOn): try set(ZMQ_IPV6, isOn ? 1 : 0)
        case .subscribe(let topic): try set(ZMQ_SUBSCRIBE, bytes: Array(topic.utf8))
        case .domain(let name): try set(ZMQ_ZAP_DOMAIN, bytes: Array(name.utf8))
        case .keepAlive:
            try set(ZMQ_TCP_KEEPALIVE, 1)
            try set(ZMQ_TCP_KEEPALIVE_IDLE, 30)
            try set(ZMQ_TCP_KEEPALIVE_INTVL, 10)
        case .curveServer(let secretKey):
            try set(ZMQ_CURVE_SERVER, 1)
            try set(ZMQ_CURVE_SECRETKEY, bytes: secretKey.bytes)
            try set(.domain("cupcaked"))
            try set(Self.enforceDomain, 1)
        case .curveClient(let serverKey, let secretKey):
            try set(ZMQ_CURVE_SERVERKEY, bytes: serverKey.bytes)
            try set(ZMQ_CURVE_PUBLICKEY, bytes: secretKey.publicKey.bytes)
            try set(ZMQ_CURVE_SECRETKEY, bytes: secretKey.bytes)
        }
    }

    private func set(_ option: Int32, _ value: Int32) throws(SystemError) {
        try set(option, bytes: withUnsafeBytes(of: value, Array.init))
    }

    private func set(_ option: Int32, bytes: [UInt8]) throws(SystemError) {
        mayHaveInput = true
        try systemCall("set ZeroMQ option \(option)") { zmq_setsockopt(handle, option, bytes, bytes.count) }
    }
}
