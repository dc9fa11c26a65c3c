import CupcakeClient
import CupcakeProtocol
import CupcakeValues
import JSON

/// All that the gateway knows of Stripe's objects. It turns each into a `CardTransfer`.
struct Stripe: Sendable {
    /// A Checkout Session that this program made.
    struct Page {
        let payment: CardTransfer
        let origin: CardOrigin
    }

    /// Stripe's smallest charge, for the currencies whose smallest unit it counts as ISO 4217 does.
    private static let leastCents = [
        "AED": 200, "AUD": 50, "BRL": 50, "CAD": 50, "CHF": 50, "CZK": 1500, "DKK": 250, "EUR": 50, "GBP": 30,
        "HKD": 400, "INR": 50, "JPY": 50, "MXN": 1000, "MYR": 200, "NOK": 300, "NZD": 50, "PLN": 200, "RON": 200,
        "SEK": 300, "SGD": 50, "THB": 1000, "USD": 50,
    ]
    private static let eventTypes = [
        "checkout.session.completed", "checkout.session.async_payment_succeeded", "refund.created", "refund.updated",
        "refund.failed", "charge.dispute.created", "charge.dispute.updated", "charge.dispute.closed",
    ]
    /// What the gateway reads, and the name of each in the dashboard's list of permissions.
    static let resources = [
        (path: "checkout/sessions", name: "Checkout Sessions"), (path: "refunds", name: "Charges and Refunds"),
        (path: "disputes", name: "Disputes"), (path: "events", name: "Events"),
    ]
    private static let unreadable = StripeError.unanswered("its reply cannot be read")

    let connection: StripeConnection

    var isLive: Bool { connection.key.isLive }

    var terms: CardTerms { CardTerms(isLive: isLive, leastCents: Self.leastCents, mostCents: 99_999_999) }

    func checkReading(_ path: String) async throws(StripeError) { _ = try await connection.get(path, [("limit", "1")]) }

    // MARK: Payments

    /// Every parameter comes from the journaled payment, so that any gateway's retry sends the same ones.
    func openPage(for payment: CardTransfer, origin: CardOrigin) async throws(StripeError) -> Page {
        let item = "line_items[0]"
        let parameters: StripeConnection.Parameters = [
            ("mode", "payment"), ("success_url", payment.returnURL ?? ""), ("cancel_url", payment.returnURL ?? ""),
            ("client_reference_id", payment.id), ("allowed_payment_method_types[0]", "card"),
            ("adaptive_pricing[enabled]", "false"),
            ("expires_at", String(payment.since.secondsSince1970 + CardTransfer.pageSeconds)),
            ("\(item)[quantity]", "1"), ("\(item)[price_data][currency]", payment.currency.lowercased()),
            ("\(item)[price_data][unit_amount]", String(payment.cents)),
            ("\(item)[price_data][product_data][name]", payment.title ?? ""),
            ("payment_intent_data[description]", payment.title ?? ""),
            ("metadata[cupcaked_order]", String(origin.number)), ("metadata[cupcaked_shop]", origin.shopID ?? ""),
            ("metadata[cupcaked_tag]", origin.tag ?? ""),
        ]
        return try ownPage(in: await connection.post("checkout/sessions", parameters, idempotencyKey: payment.id))
    }

    func page(_ id: String) async throws(StripeError) -> Page {
        try ownPage(in: await connection.get("checkout/sessions/\(StripeConnection.escape(id))"))
    }

    /// Stripe refuses this unless the page is open.
    func closePage(_ id: String) async throws(StripeError) -> Page {
        let path = "checkout/sessions/\(StripeConnection.escape(id))/expire"
        return try ownPage(in: await connection.post(path, idempotencyKey: randomKey()))
    }

    func openPages() async throws(StripeError) -> [Page] { try await pages(where: ("status", "open")) }

    /// Nil if the payment was not made on a page of this program's.
    func page(ofPayment id: String) async throws(StripeError) -> Page? {
        try await pages(where: ("payment_intent", id)).first
    }

    private func pages(where filter: (String, String)) async throws(StripeError) -> [Page] {
        var pages: [Page] = []
        try await connection.forEach(in: "checkout/sessions", [filter]) { json throws(StripeError) in
            if json["metadata"]?["cupcaked_order"] != nil { pages.append(try ownPage(in: json)) }
        }
        return pages
    }

    private func ownPage(in json: JSON) throws(StripeError) -> Page {
        guard let metadata = json["metadata"], let number: Int = metadata.read("cupcaked_order") else {
            throw Self.unreadable
        }
        var payment = try transfer(.payment, in: json, id: json["client_reference_id"], cents: json["amount_total"])
        // A page that is `complete` but `unpaid` is still under way.
        let isPaid = json["payment_status"]?.string == "paid"
        payment.state = isPaid ? .succeeded : json["status"]?.string == "expired" ? .failed : .pending
        payment.url = json["url"]?.string.flatMap { $0.hasPrefix("https://") || $0.hasPrefix("http://") ? $0 : nil }
        let origin = CardOrigin(
            number: number, shopID: metadata["cupcaked_shop"]?.string, tag: metadata["cupcaked_tag"]?.string)
        return Page(payment: payment, origin: origin)
    }

    // MARK: Refunds and disputes

    func send(_ refund: CardTransfer) async throws(StripeError) -> CardTransfer {
        let parameters: StripeConnection.Parameters = [
            ("payment_intent", refund.paymentID ?? ""), ("amount", String(refund.cents)),
            ("metadata[cupcaked_refund]", refund.id),
        ]
        return try self.refund(in: await connection.post("refunds", parameters, idempotencyKey: refund.id))
    }

    /// Whoever made them, oldest first.
    func refundsAndDisputes(ofPayment id: String) async throws(StripeError) -> [CardTransfer] {
        var found: [CardTransfer] = []
        try await connection.forEach(in: "disputes", [("payment_intent", id)]) { json throws(StripeError) in
            found.append(try dispute(in: json))
        }
        try await connection.forEach(in: "refunds", [("payment_intent", id)]) { json throws(StripeError) in
            found.append(try refund(in: json))
        }
        return found.reversed()
    }

    private func refund(in json: JSON) throws(StripeError) -> CardTransfer {
        var refund = try transfer(.refund, in: json, id: json["metadata"]?["cupcaked_refund"], cents: json["amount"])
        switch json["status"]?.string {
        case "succeeded": refund.state = .succeeded
        case "failed":
            return refund.failing(json["failure_reason"]?.string.map { Text.excerpt($0).replacing("_", with: " ") })
        case "canceled": return refund.failing("it was cancelled at Stripe")
        default: break
        }
        return refund
    }

    private func dispute(in json: JSON) throws(StripeError) -> CardTransfer {
        var dispute = try transfer(.dispute, in: json, id: nil, cents: json["amount"])
        let movements = json["balance_transactions"]?.array?.compactMap { $0["amount"]?.int } ?? []
        switch json["status"]?.string {
        case "lost": dispute.state = .succeeded
        case "won", "warning_closed": dispute.state = .failed
        // One way to prevent a dispute is to give the money back.
        case "prevented": dispute.state = movements.reduce(0, &+) < 0 ? .succeeded : .failed
        default: break
        }
        return dispute
    }

    /// The payments that something has happened to since then, oldest first. An event may be of any version of the API,
    /// so only an id is taken from it.
    func payments(changedSince time: Timestamp) async throws(StripeError) -> [String] {
        var ids: [String] = []
        var seen: Set<String> = []
        let types = Self.eventTypes.enumerated().map { ("types[\($0)]", $1) }
        try await connection.forEach(in: "events", [("created[gte]", String(time.secondsSince1970))] + types) { event in
            if let id = event["data"]?["object"]?["payment_intent"]?.string, seen.insert(id).inserted { ids.append(id) }
        }
        return ids.reversed()
    }

    /// Reads the members that a session, a refund and a dispute share. Only a refund has no `livemode`.
    private func transfer(_ kind: CardTransfer.Kind, in json: JSON, id: JSON?, cents: JSON?) throws(StripeError)
        -> CardTransfer
    {
        guard let stripeID = json["id"]?.string, let cents = cents?.int, let currency = json["currency"]?.string,
            let created = json["created"]?.int.flatMap(UInt32.init(exactly:))
        else { throw Self.unreadable }
        var transfer = CardTransfer(
            id: id?.string ?? stripeID, kind: kind, cents: cents, currency: currency.uppercased(),
            isLive: json["livemode"]?.bool ?? isLive, since: Timestamp(secondsSince1970: Int(created)))
        (transfer.stripeID, transfer.paymentID) = (stripeID, json["payment_intent"]?.string)
        return transfer
    }
}
