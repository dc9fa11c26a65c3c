import Arguments
import CupcakeClient

private let asDiscountOption = Option("as-discount", help: "Take the amount off the order's price too")

extension Command {
    static let orderRefund = Command(
        "refund", summary: "Record money that was given back",
        details: """
            A refund alone leaves the price as it is, so the customer owes that amount again. That suits a payment that
            was recorded by mistake. With --as-discount the amount also comes off the price, and so off the takings and
            the tax. On a terminal it asks which you mean.
            """,
        operands: [.order, Operand("AMOUNT", help: "Such as 20 or 20.50 (all that the shop owes)", count: .optional)],
        options: PaymentRequest.options + [asDiscountOption, Prompt.yes],
        examples: ["cupcake order refund 1 6.50 --method cash --as-discount", "cupcake order refund 1 --method card"]
    ) { session in
        let refund = try await PaymentRequest(session) { order in
            guard order.balanceCents < 0 else {
                let paid = money(order.paidCents, order.currency)
                throw UsageError(
                    "AMOUNT is missing: how much of the \(paid) paid for order \(order.number) to give back")
            }
            return -order.balanceCents
        }
        let isDiscount = try session.given.has(asDiscountOption) || asksForDiscount(refund, in: session)
        if isDiscount { try await checkDiscountCovers(refund, in: session) }
        let call = Call.refund(
            refund.order.id, cents: refund.cents, method: refund.method, reference: refund.reference, key: refund.key)
        let change = refund.change(call, verb: "refunded")
        let refunded: Reply<Confirmation>
        do { refunded = try await change.make(in: session) } catch { throw refund.explaining(error) }

        let discounted = isDiscount ? try await discount(refund, after: refunded.value, in: session) : nil
        let before = try refunded.value.order
        try change.show(discounted ?? refunded, in: session) { order, isRepeat in
            let total = money(order.totalCents, order.currency)
            return [refund.heading(noun: "refund", isRepeat: isRepeat)]
                + (order.totalCents == before.totalCents ? [] : ["With the discount, the order now costs \(total)."])
                + [order.balanceLine]
        }
    }
}

/// On a terminal, asks about a refund that would leave the customer owing.
private func asksForDiscount(_ refund: PaymentRequest, in session: Session) throws -> Bool {
    let owed = min(refund.cents, refund.order.balanceCents + refund.cents)
    guard let prompt = Prompt(session.given), owed > 0, refund.cents <= refund.order.paidCents else { return false }
    return try prompt.confirm(
        "Take \(money(owed, refund.order.currency)) off the price too, so that it is not owed again?")
}

/// A discount comes only off the items, so a refund that reaches into the fee for delivery is refused before it is made.
private func checkDiscountCovers(_ refund: PaymentRequest, in session: Session) async throws {
    let order = refund.order
    let mayBeRetry = refund.hasGivenKey && order.payments.contains { $0.cents == -refund.cents }
    guard order.totals.deliveryCents > 0, order.status != .cancelled, !mayBeRetry else { return }
    let free = changes(discountCents: order.totals.itemsCents)
    let fee = try await session.fetch(.previewAmendment(order.id, revision: order.revision, changes: free)).totalCents
    guard min(refund.cents, order.balanceCents + refund.cents) > order.totalCents - fee else { return }
    let most = money(order.totalCents - fee, order.currency)
    throw CommandError(
        Refusal(.conflict, "a discount does not come off the fee for delivery, so it can be at most \(most)"))
}

/// Takes off the price what the refund has left owing. Returns nil if there is nothing to take off.
private func discount(_ refund: PaymentRequest, after refunded: Confirmation, in session: Session) async throws
    -> Reply<Confirmation>?
{
    let order = refunded.order
    let cents = min(refund.cents, order.balanceCents)
    guard cents > 0 else { return nil }
    do {
        let discount = try await discountCents(bringing: order, downTo: order.totalCents - cents, in: session)
        return try await session.reply(
            to: .amend(order.id, revision: order.revision, changes: changes(discountCents: discount), key: refund.key))
    } catch {
        var failure = CommandError(error)
        // The first try gave its discount under the same key.
        if refunded.isDuplicate, failure.refusal?.code == .conflict { return nil }
        failure.message = "the refund was recorded, but its discount may not be: \(failure.message)"
        failure.details = [
            "To finish, repeat the command with the amount \(Currency(order.currency).number(refund.cents)) and "
                + "--as-discount --key \(shellQuoted(refund.key))"
        ]
        throw failure
    }
}

/// The smallest discount with which the order costs at most `total`, or else the whole of its items.
private func discountCents(bringing order: Order, downTo total: Int, in session: Session) async throws -> Int {
    var least = order.totals.discountCents
    var most = min(least + order.totalCents - total, order.totals.itemsCents)
    guard !order.totals.taxIncluded, order.totals.taxCents > 0 else { return most }
    // Added tax falls with the discount. Only the daemon knows each item's rates, so its previews are searched.
    while least < most {
        let middle = (least + most) / 2
        let preview = try await session.fetch(
            .previewAmendment(order.id, revision: order.revision, changes: changes(discountCents: middle)))
        if preview.totalCents <= total { most = middle } else { least = middle + 1 }
    }
    return most
}

private func changes(discountCents: Int) -> NewOrder {
    var fields = OrderFields()
    fields.discount = .cents(discountCents)
    return NewOrder(fields)
}
