import CupcakeClient
import Curl
import ProgramSupport
import SystemCalls

/// Posts events to one URL, by the Standard Webhooks specification.
struct Webhook: Destination {
    let name: String
    let http: HTTPClient
    /// Each signs every delivery, so that a receiver can change to a new secret without missing any.
    let keys: [SigningKey]
    /// Nil for every kind, including those that a later daemon adds.
    let kinds: Set<ShopEvent.Kind>?
    let includesOrder: Bool

    func wants(_ event: ShopEvent) -> Bool { kinds?.contains(event.kind) ?? true }

    func deliver(_ event: ShopEvent, asking client: CupcakeClient) async throws(DeliveryFailure) {
        var data = event.json
        if includesOrder, let number = event.number,
            let order = try await client.lookUp(.order(String(number))).json(of: "order")
        {
            data = data.addingMembers([JSONMember(name: "order", json: order)])
        }
        try await post(id: event.id, type: event.kind.rawValue, at: event.at, data: data)
    }

    func sendSample() async throws(DeliveryFailure) -> String {
        // A kind of its own, so that no receiver takes it for a real order.
        let kind = "notify.test"
        let id = "test-\(randomKey())"
        try await post(id: id, type: kind, at: nil, data: encodeJSON(["id": id, "event": kind]))
        return "The webhook \(name) accepted the sample."
    }

    private func post(id: String, type: String, at: Timestamp?, data: String) async throws(DeliveryFailure) {
        let now = System.unixTime
        let timestamp = at?.description ?? System.format(unixTime: now, as: "%FT%TZ")
        let body = encodeJSON(["type": type, "timestamp": timestamp])
            .addingMembers([JSONMember(name: "data", json: data)])
        let signatures = keys.map { $0.signature(id: id, unixTime: now, body: body) }
        let headers = [
            "Content-Type: application/json",
            "User-Agent: cupcake-notify/\(CupcakeClient.version)",
            "webhook-id: \(id)",
            "webhook-timestamp: \(now)",
            "webhook-signature: \(signatures.joined(separator: " "))",
        ]
        let response: HTTPClient.Response
        do { response = try await http.post(body, headers: headers) } catch {
            throw DeliveryFailure(reason: error.description)
        }
        guard !(200..<300).contains(response.status) else { return }
        let advice = (300..<400).contains(response.status) ? " (redirects are not followed, so set the final URL)" : ""
        throw DeliveryFailure(
            reason: "the receiver answered \(response.status)\(advice)", retryAfterSeconds: response.retryAfterSeconds)
    }
}
