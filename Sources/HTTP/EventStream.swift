import Synchronization

/// Carries server-sent events from the task that produces them to the connection that they are written to.
package final class EventStream: Sendable {
    private struct State {
        var unsent: ArraySlice<UInt8> = []
        var isClosed = false
        var producer: Task<Void, Never>?
        /// Set while the producer is suspended in `send`.
        var pausedProducer: CheckedContinuation<Void, Never>?
        /// Set while the reader is suspended in `waitUntilReadable`.
        var pausedReader: CheckedContinuation<Void, Never>?

        mutating func resumeWaitersIfPossible() {
            if isClosed || unsent.count <= EventStream.maxUnsentBytes { pausedProducer.take()?.resume() }
            if isClosed || !unsent.isEmpty { pausedReader.take()?.resume() }
        }
    }

    /// The producer is paused while more than this is waiting to be written.
    private static let maxUnsentBytes = 256 << 10
    /// A comment line is sent this often, so that each end notices when the other has gone.
    private static let heartbeatInterval = Duration.seconds(2)

    private let state = Mutex(State())

    /// Starts `produce` in a task. The stream ends when it returns, and it is cancelled when the client disconnects.
    package init(_ produce: @escaping @Sendable (EventStream) async -> Void) {
        let producer = Task {
            let heartbeat = Task { try await sendHeartbeats() }
            await produce(self)
            heartbeat.cancel()
            close()
        }
        update { $0.producer = producer }
    }

    /// Queues one event of any size, and waits while the client is too far behind. Only the producer may call it.
    ///
    /// - Parameters:
    ///   - data: The event's text, without line breaks.
    ///   - id: What an `EventSource` is to send as `Last-Event-ID` if it reconnects after this event.
    package func send(_ data: String, id: String? = nil) async {
        let idLine = id.map { "id: \($0)\n" } ?? ""
        await withCheckedContinuation { continuation in
            update { state in
                if !state.isClosed { state.unsent += "data: \(data)\n\(idLine)\n".utf8 }
                state.pausedProducer = continuation
            }
        }
    }

    /// Cancels the producer. The stream ends once the events that are already queued have been read.
    func close() {
        let producer = update { state in
            state.isClosed = true
            return state.producer.take()
        }
        producer?.cancel()
    }

    /// Moves queued bytes to the buffer and returns their count, which may be 0. Returns nil at the stream's end.
    func read(into buffer: UnsafeMutableRawBufferPointer) -> Int? {
        update { state in
            let count = min(state.unsent.count, buffer.count)
            buffer.copyBytes(from: state.unsent.prefix(count))
            state.unsent.removeFirst(count)
            return count == 0 && state.isClosed ? nil : count
        }
    }

    /// Waits until there are bytes to read, or the stream has ended.
    func waitUntilReadable() async {
        await withCheckedContinuation { continuation in update { $0.pausedReader = continuation } }
    }

    private func sendHeartbeats() async throws {
        while true {
            try await Task.sleep(for: Self.heartbeatInterval)
            update { if $0.unsent.isEmpty { $0.unsent += ":\n\n".utf8 } }
        }
    }

    private func update<Result: Sendable>(_ change: (inout State) -> Result) -> Result {
        state.withLock { state in
            defer { state.resumeWaitersIfPossible() }
            return change(&state)
        }
    }
}
