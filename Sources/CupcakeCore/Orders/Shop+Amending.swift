/// A request to amend an order.
package struct AmendmentRequest: Sendable {
    package var changes = OrderForm()
    /// The revision that the changes were made to.
    package var revision = 1
    package var isOverride = false
    package var expectedTotalCents: Int?

    package init() {}
}

extension Shop {
    /// Decides on an amendment to an order's latest revision. Nil if the changes change nothing.
    package func amend(
        _ latest: OrderRevision, as request: AmendmentRequest, key: Token?, byStaff: Bool, at now: Moment,
        warnings: inout [Warning]
    )
        throws(Refusal) -> Amendment?
    {
        // An erasure may not have reached the stored revision yet, and the new one must not bring the details back.
        let order = try orders.entry(of: latest.number).isErased ? latest.withoutDetails() : latest
        var (form, asked) = order.applying(request.changes, stock: stock)
        try checkAmendable(order, fields: asked, as: request, byStaff: byStaff)
        if request.changes.items == nil, !request.changes.cakes.statedFields.isEmpty, order.terms.items.count > 1 {
            form.faults.append(
                FieldFault(
                    "items", .required, "is required to change the cakes of an order with several; send them all"))
        }

        var options = PlacingOptions()
        options.isOverride = request.isOverride
        var check = OrderCheck(
            form, options: options, amending: order.terms, scope: Self.scope(of: asked, byStaff: byStaff), in: self,
            at: now)
        let terms = try check.run(warnings: &warnings)
        try terms.checkTotal(is: request.expectedTotalCents)

        // The check fills in defaults, so the slot and the details may have changed although nobody asked for that.
        let changed = OrderField.allCases.filter { field in
            if field.isText { return terms.customer[field] != order.terms.customer[field] }
            return field == .slot ? terms.slot != order.terms.slot : asked.contains(field)
        }
        return changed.isEmpty ? nil : Amendment(order: order.next(with: terms), changed: changed, key: key)
    }

    private func checkAmendable(
        _ order: OrderRevision, fields: [OrderField], as request: AmendmentRequest, byStaff: Bool
    ) throws(Refusal) {
        let status = try orders.entry(of: order.number).status
        let name = "order \(order.number)"
        if !byStaff { try orders.checkHolderMayChange(order.number, verb: "change") }
        guard request.revision == order.revision else {
            throw Refusal(
                .conflict,
                "\(name) is at revision \(order.revision), not \(request.revision); get it again, and make your changes to that"
            )
        }
        guard status != .cancelled else {
            throw Refusal(.conflict, "\(name) is cancelled; undo that first, or place a new order")
        }
        guard status.isOpen && !order.isErased || fields.allSatisfy({ $0 == .discount }) else {
            throw Refusal(
                .conflict,
                "\(name) is \(order.isErased ? "erased" : status.rawValue), so only its discount can be changed")
        }
        guard order.revision <= Amendment.mostForOrder else {
            throw Refusal(
                limitOn: "revision",
                "an order can be amended \(Amendment.mostForOrder) times; cancel it and place a new one")
        }
        try orders.checkRoom()
    }

    private static func scope(of fields: [OrderField], byStaff: Bool) -> OrderCheck.Scope {
        func has(_ wanted: OrderField...) -> Bool { wanted.contains(where: fields.contains) }
        let hasItems = has(.items, .type, .quantity, .specialRequestEnabled, .extraFrosting, .addSprinkles, .extras)
        // A holder who changes what is to be baked, or when, faces every rule at today's prices.
        guard byStaff || !(hasItems || has(.handover, .dueDate, .slot)) else { return OrderCheck.Scope() }
        return OrderCheck.Scope(
            items: hasItems, day: has(.dueDate), slot: has(.handover, .dueDate, .slot), handover: has(.handover),
            address: has(.handover, .streetAddress, .city, .zip, .country), contact: fields, keepsPrices: true)
    }
}
