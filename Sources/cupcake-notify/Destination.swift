import CupcakeClient
import Posix

/// Somewhere that events are sent: a webhook, the customers' mail or the staff's.
protocol Destination: Sendable {
    /// Names it in the log, in `--test` and in its consumer's name.
    var name: String { get }
    /// Whether each event must be delivered before the next is tried.
    var keepsOrder: Bool { get }

    func wants(_ event: ShopEvent) -> Bool

    /// Makes one attempt. It returns if the event needs no other, because it was delivered or there is nothing to send.
    func deliver(_ event: ShopEvent, asking client: CupcakeClient) async throws(Undelivered)

    /// Sends something that is about no order, and returns a sentence that says where it went.
    func sendSample() async throws(Undelivered) -> String
}

/// A failed attempt. Its reason is logged and stored, so it holds no secret and no customer's details.
struct Undelivered: Error {
    let setback: Setback
    /// Whether the server has said that the trouble is with this one recipient.
    let isRecipientsOwn: Bool

    init(_ setback: Setback, isRecipientsOwn: Bool = false) {
        self.setback = setback
        self.isRecipientsOwn = isRecipientsOwn
    }
}

extension CupcakeClient {
    /// Sends a call about an order that a delivery needs. Returns nil if a repair has removed the order.
    func lookUp<Value>(_ call: Call<Value>) async throws(Undelivered) -> Value? {
        do { return try await send(call) } catch {
            if case .refused(let refusal) = error, refusal.code == .notFound { return nil }
            throw Undelivered(Setback(String("cannot ask the daemon: \(error)".prefix(Setback.longestReason))))
        }
    }
}

extension Timestamp {
    static var now: Timestamp { Timestamp(secondsSince1970: LocalTime.now.secondsSince1970) }
}
