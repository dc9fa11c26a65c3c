import JSON

/// A new revision of an order. Its record holds the whole of that revision.
package final class Amendment: Sendable {
    package static let mostForOrder = 100

    package let order: Order
    package let changed: [OrderField]
    /// The hash of the caller's key.
    package let key: Token?

    init(order: Order, changed: [OrderField], key: Token?) {
        self.order = order
        self.changed = changed
        self.key = key
    }

    /// Whether this is what came of making these changes to that revision.
    package func isRepeated(by changes: OrderForm, to revision: Int, stock: Stock) -> Bool {
        // A slot or a country that was cleared has been given a default since.
        let different = changes.fields(differingFrom: order, stock: stock)
            .filter { !($0 == .slot || $0 == .country) || !changes.cleared.contains($0) }
        let comparable = order.isErased ? different.filter { !$0.isText } : different
        return revision == order.revision - 1 && comparable.isEmpty
    }

    func withoutDetails() -> Amendment { Amendment(order: order.withoutDetails(), changed: changed, key: key) }

    convenience init?(record: JSON, withDetails: Bool) {
        guard let order = record["order"].flatMap({ Order(stored: $0, withDetails: withDetails) }),
            let changed: [OrderField] = record.read("changed")
        else { return nil }
        self.init(order: order, changed: changed, key: record.read("key"))
    }

    func writeRecord(to writer: inout JSONWriter) {
        writer.member("number", order.number)
        writer.member("key", key)
        writer.member("changed", changed.map(\.description))
        writer.object("order", order.writeStoredMembers)
    }
}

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
    /// Decides on an amendment to the order, which must be as it is now. Nil if the changes change nothing.
    package func amend(
        _ order: Order, as request: AmendmentRequest, key: Token?, byStaff: Bool, at now: Moment,
        warnings: inout [Warning]
    )
        throws(Refusal) -> Amendment?
    {
        let changes = request.changes
        let asked = changes.fields(differingFrom: order, stock: stock)
        try checkAmendable(order, fields: asked, as: request, byStaff: byStaff)

        var form = changes.applied(to: order)
        if changes.items == nil, !changes.cakes.statedFields.isEmpty, order.items.count > 1 {
            form.faults.append(
                FieldFault(
                    "items", .required, "is required to change the cakes of an order with several; send them all"))
        }
        var amended = try OrderCheck.amended(
            order, to: form, scope: Self.scope(of: asked, byStaff: byStaff), isOverride: request.isOverride, in: self,
            at: now, warnings: &warnings)
        try amended.checkTotal(is: request.expectedTotalCents)
        let changed = OrderField.allCases.filter { field in
            field.isText
                ? amended.customer[field] != order.customer[field]
                : field == .slot ? amended.slot != order.slot : asked.contains(field)
        }
        guard !changed.isEmpty else { return nil }
        amended.revision += 1
        amended.payments = []
        return Amendment(order: amended, changed: changed, key: key)
    }

    private func checkAmendable(_ order: Order, fields: [OrderField], as request: AmendmentRequest, byStaff: Bool)
        throws(Refusal)
    {
        let name = "order \(order.number)"
        if !byStaff { try orders.checkHolderMayChange(order.number, verb: "change") }
        guard request.revision == order.revision else {
            throw Refusal(
                .conflict,
                "\(name) is at revision \(order.revision), not \(request.revision); get it again, and make your changes to that"
            )
        }
        guard order.status != .cancelled else {
            throw Refusal(.conflict, "\(name) is cancelled; undo that first, or place a new order")
        }
        guard order.status.isOpen && !order.isErased || fields.allSatisfy({ $0 == .discount }) else {
            throw Refusal(
                .conflict,
                "\(name) is \(order.isErased ? "erased" : order.status.rawValue), so only its discount can be changed")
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

extension OrderForm {
    /// The fields in which these changes differ from the order.
    fileprivate func fields(differingFrom order: Order, stock: Stock) -> [OrderField] {
        let form = applied(to: order)
        var fields: [OrderField] = []
        let cakeFields = items == nil ? cakes.statedFields : [.items]
        if !cakeFields.isEmpty, !form.describes(order, stock: stock) { fields += cakeFields }
        if form.handover != order.handover { fields.append(.handover) }
        if form.dueDate != order.dueDate { fields.append(.dueDate) }
        if slot ?? (cleared.contains(.slot) ? nil : order.slot) != order.slot { fields.append(.slot) }
        if form.discount != order.discount { fields.append(.discount) }
        for (field, _) in OrderField.textFields {
            let isSame =
                field == .zip
                ? form.customer[field]?.uppercased() == order.customer[field]?.uppercased()
                : form.customer[field] == order.customer[field]
            if !isSame { fields.append(field) }
        }
        return fields
    }

    /// The whole order with these changes. Its slot is only the one that they name, since the old one may not apply.
    fileprivate func applied(to order: Order) -> OrderForm {
        var form = self
        if items == nil {
            let forms = order.items.map(ItemForm.init)
            if forms.count == 1, !cakes.statedFields.isEmpty {
                form.cakes = forms[0].changed(by: cakes)
            } else {
                form.items = forms
            }
        }
        form.handover = handover ?? order.handover
        form.dueDate = dueDate ?? order.dueDate
        form.discount = discount ?? (cleared.contains(.discount) ? nil : order.discount)
        for (field, _) in OrderField.textFields where !customer.has(field) && !cleared.contains(field) {
            form.customer[field] = order.customer[field]
        }
        return form
    }
}
