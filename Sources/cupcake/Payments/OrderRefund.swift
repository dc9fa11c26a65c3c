import Arguments
import CupcakeClient

private let asDiscountOption = Option("as-discount", help: "Take the amount off a delivered order's cost too")

extension Command {
    static let orderRefund = Command(
        "refund", summary: "Record money that was given back, or send it back to a card",
        details: """
            A refund alone leaves the cost as it is, which suits an order that was cancelled, amended or credited. With
            --as-discount it is a credit too, so the amount comes off the sales and the tax. On a terminal it asks which
            you mean. To take back a payment that was recorded by mistake, use `order void`.

            With --method stripe, money that was paid online goes back to the card. It counts once Stripe confirms it.
            """,
        operands: [.order, Operand("AMOUNT", help: "Such as 20 or 20.50 (all that the shop owes)", count: .optional)],
        options: PaymentRequest.options + [asDiscountOption, Prompt.yes],
        examples: ["cupcake order refund 1 6.50 --method cash --as-discount", "cupcake order refund 1 --method card"]
    ) { session in
        let refund = try await PaymentRequest(session) { order in
            guard order.balanceCents + order.pendingRefundCents < 0 else {
                let paid = money(order.paidCents, order.currency)
                throw UsageError(
                    "AMOUNT is missing: how much of the \(paid) paid for order \(order.number) to give back")
            }
            return -order.balanceCents - order.pendingRefundCents
        }
        // What the shop owes has come off the cost already.
        let hasAmount = session.given.operands.count > 1
        let isCredit = try hasAmount && session.given.has(asDiscountOption) || asksForCredit(refund, in: session)
        let plain = Call.refund(
            refund.order.id, cents: refund.cents, method: refund.method, reference: refund.reference, key: refund.key)
        do {
            let call = isCredit ? try await credit(for: refund, in: session) : plain
            try await refund.change(call, verb: "refunded").makeAndShow(in: session) { order, isRepeat in
                [refund.heading(noun: "refund", isRepeat: isRepeat)] + (isCredit ? [order.costLine] : [])
                    + [order.balanceLine]
            }
        } catch { throw refund.explaining(error) }
    }
}

/// On a terminal, asks about a refund that would leave the customer owing for a delivered order.
private func asksForCredit(_ refund: PaymentRequest, in session: Session) throws -> Bool {
    let order = refund.order
    guard let prompt = Prompt(session.given), order.status == .delivered,
        order.balanceCents + order.pendingRefundCents == 0,
        refund.cents <= order.costCents
    else { return false }
    return try prompt.confirm("Take \(refund.amount) off the cost too, so that it is not owed again?")
}

/// A credit refunds whatever is then overpaid, so it is made only if that is the amount which was given back.
private func credit(for refund: PaymentRequest, in session: Session) async throws -> Call<Confirmation> {
    func call(preview: Bool) -> Call<Confirmation> {
        .credit(
            refund.order.id, cents: refund.cents, refundMethod: refund.method, reason: refund.reference,
            key: refund.key, preview: preview)
    }
    let preview = try await session.fetch(call(preview: true))
    let refundedCents =
        refund.order.paidCents - preview.order.paidCents + preview.order.pendingRefundCents
        - refund.order.pendingRefundCents
    guard preview.isDuplicate || refundedCents == refund.cents else {
        let overpaid = money(refundedCents, refund.order.currency)
        let advice = "use `order credit`, and then `order refund` without --as-discount"
        throw CommandError(Refusal(.conflict, "with \(refund.amount) off, \(overpaid) would be overpaid; \(advice)"))
    }
    return call(preview: false)
}
