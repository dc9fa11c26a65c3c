/// What a request to place an order says besides the order itself.
package struct PlacingOptions: Sendable {
    package var purpose = OrderCheck.Purpose.order
    package var isOverride = false
    package var isImported = false
    package var expectedTotalCents: Int?

    package init() {}
}

extension Shop {
    /// Decides on a new order. `secret` becomes part of its id.
    package func place(
        _ form: OrderForm, options: PlacingOptions, key: Token?, secret: Token, at now: Moment,
        warnings: inout [Warning]
    ) throws(Refusal) -> Placement {
        try orders.checkRoom()
        var stated = Placement.Stated()
        stated.hasCountry = form.customer.has(.country)
        stated.hasDueDate = form.dueDate != nil
        stated.handover = form.handover
        stated.slot = form.slot
        let placement = Placement(
            order: try OrderCheck.order(
                from: form, for: options.purpose, isOverride: options.isOverride,
                identity: (orders.lastNumber + 1, secret), in: self, at: now, warnings: &warnings), key: key,
            day: now.today, stated: stated, isImported: options.isImported)
        // The call copies the order, so it is made only when there is a total to check.
        if let expected = options.expectedTotalCents { try placement.order.checkTotal(is: expected) }
        return placement
    }
}

extension Order {
    func checkTotal(is expected: Int?) throws(Refusal) {
        guard let expected, expected != totalCents else { return }
        let total = "\(totalCents) cents (\(Currency(currency).display(totalCents)))"
        throw Refusal(.conflict, "the total is \(total), not the \(expected) expected; get a new quote")
    }
}
