import CupcakeCore
import CupcakeProtocol

extension AmendOrder: HandledOperation {
    /// Each new address is sent mail, so without a limit one order could be used to write to a hundred strangers. Staff's
    /// changes count too, but only a customer's are refused.
    static let mostEmailChanges = 3

    func handle(in context: RequestContext<Self>) throws(Refusal) -> Answer<Reply> {
        let keyHash = key.map(context.caller.hash)
        return try context.withCurrentOrder(order) { stored throws(Refusal) in
            // A faulty form cannot be compared with an earlier one, and is refused for its faults.
            if changes.form.faults.isEmpty, let keyHash,
                let index = stored.amendments.firstIndex(where: { $0.key == keyHash })
            {
                // The first amendment made revision 2.
                return try answerRetry(ofRevision: index + 2, of: stored, in: context)
            }
            return try amend(stored, keyHash: keyHash, in: context)
        }
    }

    private func answerRetry(ofRevision made: Int, of stored: StoredOrder, in context: RequestContext<Self>)
        throws(Refusal) -> Answer<Reply>
    {
        try context.readEvent(ofRevision: made, of: stored) { [stock = context.shop.stock] event throws(Refusal) in
            guard case .order(.amended(let first)) = event,
                first.isRepeated(by: changes.form, to: revision, stock: stock)
            else { throw Refusal(.conflict, "that key was used for another change to this order; use a new key") }
            return context.show(stored.order, isDuplicate: true)
        }
    }

    private func amend(_ stored: StoredOrder, keyHash: Token?, in context: RequestContext<Self>) throws(Refusal)
        -> Answer<Reply>
    {
        var asked = AmendmentRequest()
        asked.changes = changes.form
        asked.revision = revision
        asked.isOverride = isOverride
        asked.expectedTotalCents = expectedTotalCents
        let isByStaff = context.caller.isStaff
        if isByStaff, !stored.agreed.keepsOwnPrices(after: changes.form, stock: context.shop.stock) {
            try context.caller.require(.makeExceptions, for: "changing a discount or a custom item")
        }
        let amendment = try context.shop.amend(
            stored.agreed, as: asked, key: keyHash, byStaff: isByStaff, at: context.now,
            warnings: &context.request.header.warnings)
        guard let amendment else { return context.show(stored.order) }
        if !isByStaff { try checkEmailLimit(for: amendment, after: stored.amendments) }
        return try context.apply(.amended(amendment), to: stored, isPreview: isPreview, isOverride: isOverride)
    }

    private func checkEmailLimit(for amendment: Amendment, after earlier: [ChangeSummary]) throws(Refusal) {
        let most = Self.mostEmailChanges
        guard amendment.changed.contains(.email), amendment.order.terms.customer.has(.email),
            earlier.count(where: \.changesEmail) >= most
        else { return }
        throw Refusal(limitOn: "email", "has been changed \(most) times already; ask the shop to change it again")
    }
}
