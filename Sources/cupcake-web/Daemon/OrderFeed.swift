import CupcakeClient
import Synchronization

/// Follows the daemon's feed of all orders once, on behalf of every stream that follows a single order.
final class OrderFeed: Sendable {
    private struct Listener {
        let orderNumber: Int
        let signals: AsyncStream<Void>.Continuation
    }

    private struct State {
        var listeners: [Int: Listener] = [:]
        var lastListenerID = 0
    }

    private let client: CupcakeClient
    private let state = Mutex(State())

    init(client: CupcakeClient) { self.client = client }

    /// Returns a sequence that yields whenever the order may have changed. The first call starts following the feed.
    func signals(forOrder number: Int) -> AsyncStream<Void> {
        let (signals, continuation) = AsyncStream<Void>.makeStream(bufferingPolicy: .bufferingNewest(1))
        let id = state.withLock { state in
            state.lastListenerID += 1
            state.listeners[state.lastListenerID] = Listener(orderNumber: number, signals: continuation)
            return state.lastListenerID
        }
        continuation.onTermination = { _ in self.state.withLock { $0.listeners[id] = nil } }
        if id == 1 { Task { try await follow() } }
        return signals
    }

    private func follow() async throws {
        while true {
            try? await signalUpdates()
            // The feed cannot be followed. Until it can, each listener looks at its order once a second.
            signal(order: nil)
            try await Task.sleep(for: .seconds(1))
        }
    }

    private func signalUpdates() async throws {
        for try await update in client.watchOrders() {
            switch update.content {
            case .change(let order): signal(order: order.number)
            case .snapshot, .interrupted: signal(order: nil)
            }
        }
    }

    /// Signals the listeners of one order, or with nil those of every order.
    private func signal(order number: Int?) {
        for listener in state.withLock({ Array($0.listeners.values) })
        where number == nil || number == listener.orderNumber {
            listener.signals.yield()
        }
    }
}
