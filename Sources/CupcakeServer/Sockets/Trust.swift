import ZeroMQ

/// How far the callers on one transport are trusted. Each kind has sockets of its own.
enum Trust: Equatable {
    case local, anonymous
    case curve(secretKey: CurveKey)

    var options: [Socket.Option] {
        // libzmq aborts if a peer that sends ZMTP heartbeats leaves while its queue is full, so the queue has no limit.
        let always: [Socket.Option] = [.receiveQueue(0), .backlog(4096), .handshakeTimeout(milliseconds: 10_000)]
        return switch self {
        case .local: always
        case .anonymous: always + [.keepAlive]
        case .curve(let secretKey): always + [.keepAlive, .curveServer(secretKey: secretKey)]
        }
    }
}
