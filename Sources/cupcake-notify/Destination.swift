import CupcakeClient

/// Somewhere that events are sent: a webhook, the customers' mail or the staff's.
protocol Destination: Sendable {
    /// Names it in the log, in `--test` and in its consumer's name.
    var name: String { get }

    func wants(_ event: ShopEvent) -> Bool

    /// Makes one attempt. It returns if the event needs no other, because it was delivered or is to be skipped.
    func deliver(_ event: ShopEvent, asking client: CupcakeClient) async throws(DeliveryFailure)

    /// Sends something that is about no order, and returns a sentence that says where it went.
    func sendSample() async throws(DeliveryFailure) -> String
}

/// Why an attempt failed.
struct DeliveryFailure: Error {
    /// For the log, so it holds no secret and no customer's details.
    let reason: String
    /// How long the receiver asked to be left alone.
    var retryAfterSeconds = 0
}

extension CupcakeClient {
    /// Sends a call whose result a delivery needs.
    func lookUp<Value>(_ call: Call<Value>) async throws(DeliveryFailure) -> Reply<Value> {
        do {
            let reply = try await reply(to: call)
            if let refusal = reply.refusal, refusal.code != .notFound { throw ClientError.refused(refusal) }
            return reply
        } catch {
            throw DeliveryFailure(reason: "cannot ask the daemon: \(error)")
        }
    }
}
