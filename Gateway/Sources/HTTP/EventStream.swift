import Dispatch
import Synchronization

/// Carries server-sent events from a task to the thread of one connection.
package final class EventStream: Sendable {
    private struct State {
        var unsent: ArraySlice<UInt8> = []
        var isFinished = false
        var producer: Task<Void, Never>?
    }

    /// A reader this far behind loses the stream. It comes back for a snapshot, which is less to read.
    private static let largestBacklog = 256 << 10
    /// A comment after this much silence shows each end whether the other is still there.
    private static let pulse = DispatchTimeInterval.seconds(2)

    private let state = Mutex(State())
    private let news = DispatchSemaphore(value: 0)

    /// The stream ends when `produce` returns, and `produce` is cancelled when the reader leaves.
    package init(_ produce: @escaping @Sendable (EventStream) async -> Void) {
        let producer = Task {
            await produce(self)
            close()
        }
        state.withLock { $0.producer = producer }
    }

    /// Sends one line of text as an event.
    package func send(_ line: String) {
        state.withLock { state in
            if state.unsent.count > Self.largestBacklog { state.isFinished = true }
            if !state.isFinished { state.unsent += "data: \(line)\n\n".utf8 }
        }
        news.signal()
    }

    func close() {
        let producer = state.withLock { state in
            state.isFinished = true
            return state.producer.take()
        }
        producer?.cancel()
        news.signal()
    }

    /// Blocks until there is something to send, and gives its length. Nil at the end.
    func read(into buffer: UnsafeMutableRawBufferPointer) -> Int? {
        while true {
            let (bytes, isFinished) = state.withLock { state in
                let bytes = Array(state.unsent.prefix(buffer.count))
                state.unsent.removeFirst(bytes.count)
                return (bytes, state.isFinished)
            }
            buffer.copyBytes(from: bytes)
            if !bytes.isEmpty { return bytes.count }
            if isFinished { return nil }
            if news.wait(timeout: .now() + Self.pulse) == .timedOut { state.withLock { $0.unsent += ":\n\n".utf8 } }
        }
    }
}
