import CupcakeClient
import HTTP

extension RequestContext {
    private typealias Placement = (value: Confirmation, reply: Reply<Confirmation>)

    /// No order has this total, so a call that expects it can return an earlier order but never places a new one.
    private static let impossibleTotal = -1

    func listSlots() async throws(Failure) -> Response {
        try await relay(
            .slots(
                for: request.queryChoice("handover"), since: request.queryDay("since"),
                until: request.queryDay("until")))
    }

    func quoteOrder() async throws(Failure) -> Response {
        try await relay(.quote(NewOrder(json: body), override: request.queryFlag("override")), adding: \.displayMembers)
    }

    /// Places the order, and responds with it as the other routes of an order do.
    func placeOrder(limit: RateLimit) async throws(Failure) -> Response {
        let isOverride = try request.queryFlag("override")
        let (confirmation, reply) = try await place(
            NewOrder(json: body), key: request.idempotencyKey, override: isOverride, limit: limit)
        return created(confirmation, json: json(relaying: reply, adding: confirmation.order.displayMembers))
    }

    /// Places the order, and responds with the request's own body, so that an app can decode its model from it.
    func placeAppOrder(limit: RateLimit) async throws(Failure) -> Response {
        let appOrder = NewOrder(json: body)
        let (confirmation, reply) = try await place(appOrder, key: appOrderKey(), override: false, limit: limit)
        let order = confirmation.order
        var members = [
            JSONMember("id", order.id),
            JSONMember("createdAt", order.placedAt.description),
            JSONMember(name: "confirmation", json: reply.json(of: "order") ?? "null"),
        ]
        members += warningMembers(reply.warnings.map(FieldWarning.init))
        let namesInBody = appOrder.memberNames
        members.removeAll { namesInBody.contains($0.name) }
        // The daemon has accepted the body, so it is a JSON object with at least one member.
        return created(confirmation, json: String(decoding: body, as: UTF8.self).addingMembers(members))
    }

    private func created(_ confirmation: Confirmation, json: String) -> Response {
        Response(201, json: json).adding(headers: [
            "Location": "/api/orders/\(confirmation.order.id)", "Idempotent-Replayed": String(confirmation.isDuplicate),
        ])
    }

    private func place(
        _ order: NewOrder, key: String, override: Bool, limit: RateLimit
    ) async throws(Failure) -> Placement {
        let expectedTotal = try request.queryNumber("expectedTotalCents")
        let call = Call.place(order, key: key, expectedTotalCents: expectedTotal, override: override)
        if daemon.isStaff { return try await daemon.send(call) }
        do { try limit.takeToken(for: request.address) } catch {
            return try await replay(order, key: key, otherwise: error)
        }
        var isNewOrder = false
        defer { if !isNewOrder { limit.returnToken(for: request.address) } }
        let placement = try await daemon.send(call)
        isNewOrder = !placement.value.isDuplicate
        return placement
    }

    /// Returns the order that this key placed earlier, which a retry must get even when its sender is over the limit.
    private func replay(_ order: NewOrder, key: String, otherwise failure: Failure) async throws(Failure) -> Placement {
        do { return try await daemon.send(.place(order, key: key, expectedTotalCents: Self.impossibleTotal)) } catch {
            throw error.response.status == 409 ? failure : error
        }
    }

    /// Returns the request's key. Release 1 kept the quotes around a key as part of it, so they are still kept if an
    /// order was placed with them.
    private func appOrderKey() async throws(Failure) -> String {
        let key = request.idempotencyKey
        guard let header = request.headers["idempotency-key"], header != key else { return key }
        return try await isKeyUsed(header) ? header : key
    }

    /// Asks the daemon whether an order was placed with this key, by trying to place one for an unknown flavor.
    ///
    /// The daemon looks at the key before the menu. It answers `conflict` if the key is used, and `invalid` if not.
    private func isKeyUsed(_ key: String) async throws(Failure) -> Bool {
        let unknownFlavor = "no flavor \(randomKey())"
        let probe = NewOrder(flavor: unknownFlavor, quantity: 1)
        do {
            _ = try await daemon.send(.place(probe, key: key, expectedTotalCents: Self.impossibleTotal))
            return true
        } catch {
            switch error.response.status {
            case 409: return true
            case 422: return false
            default: throw error
            }
        }
    }
}
