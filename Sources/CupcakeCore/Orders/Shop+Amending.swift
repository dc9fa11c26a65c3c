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
        _ order: OrderRevision, as request: AmendmentRequest, key: Token?, byStaff: Bool, at now: Moment,
        warnings: inout [Warning]
    )
        throws(Refusal) -> Amendment?
    {
        var (form, differences) = order.applying(request.changes, stock: stock)
        try checkAmendable(order, fields: differences, as: request, byStaff: byStaff)
        if !byStaff, differences.contains(where: { !$0.isText }) {
            try checkNotTooLate(Order(order), verb: "change", at: now)
        }
        form.faults += Self.faults(in: request.changes, to: order)

        var options = PlacingOptions()
        options.isOverride = request.isOverride
        options.isByCustomer = !byStaff
        var check = OrderCheck(
            form, options: options, amending: order, scope: Self.scope(of: differences, byStaff: byStaff), in: self,
            at: now)
        var terms = try check.run(warnings: &warnings)
        if !byStaff, terms.totals.totalCents != order.terms.totals.totalCents {
            try checkCustomerMayChange(order.number, verb: "change")
        }
        terms.prepayment = try prepayment(for: terms, amending: order, byStaff: byStaff, at: now)
        try terms.checkTotal(is: request.expectedTotalCents)

        // The check fills in defaults, so the slot and the details may have changed although nobody asked for that.
        let changed = OrderField.allCases.filter { field in
            if field.isText { return terms.customer[field] != order.terms.customer[field] }
            return field == .slot ? terms.slot != order.terms.slot : differences.contains(field)
        }
        guard !changed.isEmpty else { return nil }
        return Amendment(order: order.next(with: terms), changed: changed, key: key, date: .day(entryDay(at: now)))
    }

    /// The faults that changes can have, and a new order cannot.
    private static func faults(in changes: OrderForm, to order: OrderRevision) -> [FieldFault] {
        var faults = [OrderField.dueDate, .handover].filter(changes.cleared.contains).map {
            FieldFault($0.description, .required, "cannot be cleared; send a new value, or leave it out")
        }
        if changes.items == nil, !changes.cakes.statedFields.isEmpty, order.terms.items.count > 1 {
            faults.append(
                FieldFault(
                    "items", .required, "is required to change the cakes of an order with several; send them all"))
        }
        if changes.items == nil, changes.cakes.flavor != nil, order.terms.items[0].product != nil {
            faults.append(FieldFault("items", .required, "is required to change a product into cakes"))
        }
        return faults
    }

    private func checkAmendable(
        _ order: OrderRevision, fields: [OrderField], as request: AmendmentRequest, byStaff: Bool
    ) throws(Refusal) {
        let entry = try orders.entry(of: order.number)
        let name = "order \(order.number)"
        // A payment alone fixes only the total, which is checked once it is known.
        if !byStaff, entry.status != .accepted || order.terms.isStaffOnly {
            try checkCustomerMayChange(order.number, verb: "change")
        }
        guard request.revision == order.revision else {
            throw Refusal(
                .conflict,
                "\(name) is at revision \(order.revision), not \(request.revision); get it again, and make your changes to that"
            )
        }
        guard entry.status != .cancelled else {
            throw Refusal(.conflict, "\(name) is cancelled; undo that first, or place a new order")
        }
        guard !entry.isErased else { throw Refusal(.conflict, "\(name) is erased, so it cannot be amended") }
        guard entry.status.isOpen || fields.isEmpty else {
            throw Refusal(.conflict, "\(name) is delivered, so it cannot be amended; to lower its cost, credit it")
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
        // A customer who changes what is to be baked, or when, faces every rule again.
        if !byStaff, hasItems || has(.handover, .dueDate, .slot) { return OrderCheck.Scope(items: hasItems) }
        return OrderCheck.Scope(
            items: hasItems, day: has(.dueDate), slot: has(.handover, .dueDate, .slot), handover: has(.handover),
            address: has(.handover, .streetAddress, .city, .zip, .country), contact: fields)
    }
}
