import CupcakeClient
import Curl
import JSON

/// Posts events to one URL, by the Standard Webhooks specification.
struct Webhook: Destination {
    let name: String
    let receiver: Connections
    /// Each signs every delivery, so that a receiver can change to a new secret without missing any.
    let keys: [SigningKey]
    /// Nil for every kind, including those that a later daemon adds, except favorites, which name their owners.
    let kinds: [ShopEvent.Kind]?
    let includesOrder: Bool
    let keepsOrder = true

    func wants(_ event: ShopEvent) -> Bool { kinds?.contains(event.kind) ?? !event.kind.isAboutFavorites }

    func deliver(_ event: ShopEvent, asking client: CupcakeClient) async throws(Undelivered) {
        var order: Order?
        if includesOrder, let number = event.number { order = try await client.lookUp(.order(String(number))) }
        try await post(id: event.id, type: event.kind.rawValue, at: event.at ?? .now) { data in
            event.writeMembers(to: &data)
            if let order { data.object("order", order.writeMembers) }
        }
    }

    func sendSample() async throws(Undelivered) -> String {
        // A kind of its own, so that no receiver takes it for a real order.
        let (id, kind) = ("test-\(randomKey())", "notify.test")
        try await post(id: id, type: kind, at: .now) { data in
            data.member("id", id)
            data.member("event", kind)
        }
        return "The webhook \(name) accepted the sample."
    }

    private func post(id: String, type: String, at time: Timestamp, data: (inout JSONWriter) -> Void)
        async throws(Undelivered)
    {
        let body = JSONWriter.text { writer in
            writer.member("type", type)
            writer.member("timestamp", time.description)
            writer.object("data", data)
        }
        let now = Timestamp.now.secondsSince1970
        let signatures = keys.map { $0.signature(id: id, unixTime: now, body: body) }
        let headers = [
            "Content-Type: application/json",
            "User-Agent: cupcake-notify/\(CupcakeClient.version)",
            "webhook-id: \(id)",
            "webhook-timestamp: \(now)",
            "webhook-signature: \(signatures.joined(separator: " "))",
        ]
        let response = await receiver.perform(.post(body: body, headers: headers))
        if let error = response.error { throw Undelivered(Setback("the receiver gave no answer: \(error)")) }
        let answer = "the receiver answered \(response.status)"
        switch response.status {
        case 200..<300: return
        case 300..<400: throw Undelivered(Setback("\(answer), but redirects are not followed; set the final URL"))
        case 410:
            throw Undelivered(Setback("\(answer), which asks for no more, so this webhook stops", giveUpSeconds: 0))
        default:
            let seconds = min(max(response.retryAfterSeconds, 0), Setback.longestRetrySeconds)
            throw Undelivered(Setback(answer, retrySeconds: seconds))
        }
    }
}
