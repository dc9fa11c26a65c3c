import JSON

/// An order as it was placed, with what it takes to recognise a retry. A class, since it is large and passed on often.
package final class Placement: Sendable {
    /// What the request said, where the order may hold a default instead.
    package struct Stated: Sendable {
        var hasCountry = false
        var hasDueDate = false
        var handover: Handover?
        var slot: TimeOfDay?

        package init() {}
    }

    package let order: Order
    /// The hash of the caller's key.
    package let key: Token?
    /// The day that it was placed, in the shop's time zone.
    package let day: Day
    package let isImported: Bool
    private let stated: Stated
    /// What is kept of an erased order's details. Orders that version 1.0 erased have none.
    private let fingerprint: Fingerprint?

    package init(
        order: consuming Order, key: Token?, day: Day, stated: Stated, isImported: Bool = false,
        fingerprint: Fingerprint? = nil
    ) {
        self.order = order
        self.key = key
        self.day = day
        self.stated = stated
        self.isImported = isImported
        self.fingerprint = fingerprint
    }

    /// The same placement without the customer's details. Only an order with a key can be retried, so only such an
    /// order gets a fingerprint.
    func withoutDetails() -> Placement {
        Placement(
            order: order.withoutDetails(), key: key, day: day, stated: stated, isImported: isImported,
            fingerprint: key == nil ? nil : Fingerprint(of: statedDetails, orderID: order.id))
    }

    /// The fields in which this form differs from the one that was placed, whatever has become of the menu and the
    /// defaults since. All the details of an erased order count as its name, since they cannot be told apart.
    package func differences(from form: OrderForm, stock: Stock) -> [OrderField] {
        var fields: [OrderField] = []
        if !form.describes(order, stock: stock) { fields.append(.items) }
        if form.dueDate != (stated.hasDueDate ? order.dueDate : nil) { fields.append(.dueDate) }
        if form.handover != stated.handover { fields.append(.handover) }
        if form.slot != stated.slot { fields.append(.slot) }
        if form.discount != order.discount { fields.append(.discount) }
        guard !order.isErased else {
            let isSame = fingerprint == nil || fingerprint == Fingerprint(of: form.customer, orderID: order.id)
            return isSame ? fields : fields + [.name]
        }
        var details = form.customer
        if order.country != nil { details[.zip] = details[.zip]?.uppercased() }
        let placed = statedDetails
        return fields + OrderField.textFields.map(\.field).filter { details[$0] != placed[$0] }
    }

    /// The details without the default country.
    private var statedDetails: CustomerDetails {
        var details = order.customer
        if !stated.hasCountry { details[.country] = nil }
        return details
    }
}

// MARK: Records

extension Placement {
    /// The oldest format of the journal that can hold its record.
    var format: Int { order.fitsFlatMembers && !order.customer.hasLaterFields && fingerprint == nil ? 1 : 2 }

    package convenience init?(record: JSON, withDetails: Bool = true) {
        guard let json = record["order"], let order = Order(stored: json, withDetails: withDetails),
            let day: Day = record.read("day"), OrderBook.canHold(day)
        else { return nil }
        var stated = Stated()
        if withDetails {
            stated.hasCountry = record["statedCountry"] != nil
            stated.hasDueDate = record["statedDueDate"] != nil
            stated.handover = record.read("statedHandover")
            stated.slot = record.read("statedSlot")
        }
        let fingerprint = order.isErased ? json["fingerprint"]?.int.flatMap(UInt16.init(exactly:)) : nil
        self.init(
            order: order, key: record.read("key"), day: day, stated: stated, isImported: record["imported"] != nil,
            fingerprint: fingerprint.map(Fingerprint.init(bits:)))
    }

    func writeRecord(to writer: inout JSONWriter) {
        writer.member("key", key)
        writer.member("day", day)
        writer.member("statedCountry", stated.hasCountry ? true : nil)
        writer.member("statedDueDate", stated.hasDueDate ? true : nil)
        writer.object("order") {
            order.writeStoredMembers(to: &$0)
            $0.member("fingerprint", fingerprint.map { Int($0.bits) })
        }
        writer.member("statedHandover", stated.handover?.rawValue)
        writer.member("statedSlot", stated.slot?.description)
        writer.member("imported", isImported ? true : nil)
    }
}
