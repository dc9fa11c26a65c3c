import CupcakeProtocol
import CupcakeValues

/// The shop's events in order, read a page at a time.
///
/// A sequence that follows waits for new events, and rides out a daemon that is away or busy. It throws only for what
/// waiting cannot cure, such as a refusal, and ends when its task is cancelled.
public struct EventSequence: AsyncSequence, Sendable {
    /// Reads the events one by one.
    public struct AsyncIterator: AsyncIteratorProtocol {
        /// Short, because a connection that has died in silence is noticed only when a read runs out.
        private static let waitSeconds = 10

        fileprivate let client: CupcakeClient
        fileprivate let follows: Bool
        fileprivate var origin: ReadEvents.Origin
        fileprivate var page: ArraySlice<ShopEvent> = []

        /// The next event, or nil at the end.
        public mutating func next() async throws(ClientError) -> ShopEvent? {
            while page.isEmpty {
                let read = ReadEvents(
                    after: origin, limit: Request.largestPage, waitSeconds: follows ? Self.waitSeconds : 0)
                do {
                    let call = Call.read(read)
                    page = try await (follows ? client.sendUntilAnswered(call) : client.send(call))[...]
                } catch {
                    if error == .cancelled { return nil }
                    throw error
                }
                if page.isEmpty, !follows { return nil }
                // A retry lies behind the consumer's cursor, so reading on from it would repeat acknowledged events.
                if let last = page.last, !last.isRetry { origin = .cursor(last.cursor) }
            }
            return page.popFirst()
        }
    }

    fileprivate let client: CupcakeClient
    fileprivate let origin: ReadEvents.Origin
    fileprivate let follows: Bool

    /// Starts reading.
    public func makeAsyncIterator() -> AsyncIterator { AsyncIterator(client: client, follows: follows, origin: origin) }
}

extension CupcakeClient {
    /// The events after a cursor, or all of them after 0. Unless it is to `follow`, it ends with the latest. For staff.
    public func events(after cursor: Int = 0, follow: Bool = true) -> EventSequence {
        EventSequence(client: self, origin: .cursor(cursor), follows: follow)
    }

    /// The events that a consumer has not acknowledged. Send `.acknowledge` for those that have been dealt with, or the
    /// consumer's next sequence gives them again. Events that were put aside come only before the first new one, so a
    /// consumer that puts events aside should send `.events(consumer:)` instead. For staff.
    public func events(consumer: String, start: Consumer.Start = .beginning, follow: Bool = true) -> EventSequence {
        EventSequence(client: self, origin: .consumer(consumer, start: start), follows: follow)
    }

    /// Like `send`, but waits for as long as the daemon is away, busy or unable to read or write. `onWait` is told why.
    package func sendUntilAnswered<Value>(
        _ call: Call<Value>, isolation: isolated (any Actor)? = #isolation, onWait: (ClientError) -> Void = { _ in }
    ) async throws(ClientError) -> Value {
        while true {
            do { return try await send(call) } catch {
                guard error.isTemporary else { throw error }
                onWait(error)
                guard (try? await Task.sleep(for: .milliseconds(500))) != nil else { throw .cancelled }
            }
        }
    }
}
