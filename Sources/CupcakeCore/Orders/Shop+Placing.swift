extension Shop {
    /// The terms that the order would get.
    package func quote(_ form: OrderForm, options: PlacingOptions, at now: Moment, warnings: inout [Warning])
        throws(Refusal) -> OrderTerms
    {
        var check = OrderCheck(form, options: options, in: self, at: now)
        var terms = try check.run(warnings: &warnings)
        if options.isByCustomer, rules.prepay != nil { terms.prepayment = prepayment(for: terms, at: now) }
        return terms
    }

    /// Decides on a new order. `secret` becomes part of its id.
    package func place(
        _ form: OrderForm, options: PlacingOptions, key: Token?, secret: Token, at now: Moment,
        warnings: inout [Warning]
    ) throws(Refusal) -> Placement {
        try orders.checkRoom()
        let terms = try quote(form, options: options, at: now, warnings: &warnings)
        try terms.checkTotal(is: options.expectedTotalCents)
        if let hold = terms.prepayment {
            guard !options.cannotPay else {
                let amount = Currency(terms.currency).display(hold.cents)
                let message = "needs \(amount) paid in advance, which this app cannot do; order on the shop's website"
                throw Refusal(faults: [FieldFault("order", .notOffered, message)])
            }
            try checkRoomForHold()
        }
        let number = orders.lastNumber + 1
        let order = OrderRevision(
            number: number, id: "\(number)-\(secret)", placedAt: now.timestamp, revision: 1, terms: terms,
            isErased: false)
        return Placement(
            order: order, key: key, day: entryDay(at: now), stated: Placement.Stated(in: form),
            isImported: options.isImported)
    }
}
