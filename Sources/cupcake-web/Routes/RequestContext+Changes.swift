import CupcakeClient
import HTTP

extension RequestContext {
    /// The arguments are the order, the amount, the method, the reference and the key.
    typealias PaymentCall = (String, Int, String, String?, String) -> Call<Confirmation>

    func amendOrder() async throws(Failure) -> Response {
        let order = try orderReference()
        let isOverride = try request.queryFlag("override")
        let expectedTotal = try request.queryNumber("expectedTotalCents")
        let ((revision, changes), warnings) = try JSONBody.read(body) { body in
            let revision: Int? = body.required("revision", "the order's revision, a whole number")
            let changes: [String: JSONValue]? = body.required("changes", "an object with the fields to change")
            return revision.map { ($0, NewOrder(json: encodeJSON(changes).utf8)) }
        }
        if try request.queryFlag("preview") {
            let call = Call.previewAmendment(order, revision: revision, changes: changes, override: isOverride)
            return try await relay(call, warnings: warnings, adding: \.displayMembers)
        }
        let call = Call.amend(
            order, revision: revision, changes: changes, key: request.idempotencyKey, expectedTotalCents: expectedTotal,
            override: isOverride)
        return try await relay(call, warnings: warnings, adding: \.order.displayMembers)
    }

    /// Records a payment or a refund.
    func recordPayment(_ makeCall: PaymentCall) async throws(Failure) -> Response {
        let (call, warnings) = try JSONBody.read(body) { body in
            let cents = body.required("cents", "a whole number of the currency's smallest unit") ?? 0
            let method = body.required("method", "a word such as cash") ?? ""
            return makeCall(pathParameter, cents, method, body.optional("reference", "text"), request.idempotencyKey)
        }
        return try await relay(call, warnings: warnings, adding: \.order.displayMembers)
    }
}
