import CZMQ

/// Bytes in memory of libzmq's own. One thread can make a frame, and another can send it without a copy.
///
/// It is used by one thread at a time, and is sent at most once.
package struct Frame: @unchecked Sendable {
    package let count: Int
    private let owner: Frames
    private let message: UnsafeMutablePointer<zmq_msg_t>

    package init(copying bytes: UnsafeBufferPointer<UInt8>) { self.init(copying: bytes, among: Frames(capacity: 1)) }

    package init(copying bytes: UnsafeBufferPointer<UInt8>, among owner: Frames) {
        self.init(count: bytes.count, among: owner)
        let status = zmq_msg_init_size(message, count)
        precondition(status == 0, "out of memory")
        withBytes { $0.copyBytes(from: bytes) }
    }

    /// Takes the other's bytes, so that they can be kept for long without keeping its neighbours too.
    init(taking other: Frame) {
        self.init(count: other.count, among: Frames(capacity: 1))
        withExtendedLifetime(other) { _ = zmq_msg_move(message, other.message) }
    }

    private init(count: Int, among owner: Frames) {
        self.count = count
        self.owner = owner
        message = owner.addEmptyMessage()
    }

    /// The bytes stay where they are for as long as the frame is kept and not sent.
    package func withBytes<Result>(_ body: (UnsafeMutableRawBufferPointer) -> Result) -> Result {
        withExtendedLifetime(owner) { body(.init(start: zmq_msg_data(message), count: zmq_msg_size(message))) }
    }

    func send(on socket: UnsafeMutableRawPointer) -> Int32 {
        withExtendedLifetime(owner) { zmq_msg_send(message, socket, ZMQ_DONTWAIT) }
    }
}

/// Room for frames side by side, which another thread goes through faster than an object for each. It ends with the
/// last of its frames.
package final class Frames {
    private let messages: UnsafeMutablePointer<zmq_msg_t>
    private let capacity: Int
    private var count = 0

    package init(capacity: Int) {
        messages = .allocate(capacity: capacity)
        self.capacity = capacity
    }

    deinit {
        for index in 0..<count { zmq_msg_close(messages + index) }
        messages.deallocate()
    }

    fileprivate func addEmptyMessage() -> UnsafeMutablePointer<zmq_msg_t> {
        precondition(count < capacity, "there is no room for another frame")
        let message = messages + count
        zmq_msg_init(message)
        count += 1
        return message
    }
}
