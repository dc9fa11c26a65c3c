/// An order as it was placed, with what it takes to recognise a retry.
package struct Placement: Sendable {
    /// What the caller sent for the fields that have defaults. A retry is compared with this, since defaults change.
    package struct Stated: Sendable {
        package var hasCountry = false
        package var hasDueDate = false
        package var handover: Handover?
        package var slot: TimeOfDay?

        package init() {}

        init(in form: OrderForm) {
            hasCountry = form.customer.has(.country)
            hasDueDate = form.dueDate != nil
            handover = form.handover
            slot = form.slot
        }
    }

    package private(set) var order: OrderRevision
    /// The hash of the caller's key.
    package let key: Token?
    /// The shop's day that it is entered on.
    package let day: Day
    package let stated: Stated
    package let isImported: Bool
    /// How a walk-in is paid. The records that pay and deliver it follow this one.
    package var walkInMethod: String?
    /// What is kept of an erased order's details. An erased record of format 1 has none.
    package private(set) var fingerprint: Fingerprint?

    package init(
        order: OrderRevision, key: Token?, day: Day, stated: Stated, isImported: Bool = false,
        fingerprint: Fingerprint? = nil
    ) {
        self.order = order
        self.key = key
        self.day = day
        self.stated = stated
        self.isImported = isImported
        self.fingerprint = fingerprint
    }

    /// Only an order with a key can be retried, so only such an order gets a fingerprint.
    func withoutDetails() -> Placement {
        var blank = self
        blank.order = order.withoutDetails()
        blank.fingerprint = key == nil ? nil : Fingerprint(of: statedDetails, orderID: order.id)
        return blank
    }

    /// Whether this is the form that was placed, whatever has become of the menu and the defaults since.
    package func isRepeated(by form: OrderForm, stock: Stock) -> Bool {
        let terms = order.terms
        guard order.hasItems(of: form, stock: stock), form.dueDate == (stated.hasDueDate ? terms.dueDate : nil),
            form.handover == stated.handover, form.slot == stated.slot, form.discount == terms.discount
        else { return false }
        if order.isErased {
            return fingerprint == nil || fingerprint == Fingerprint(of: form.customer, orderID: order.id)
        }
        var details = form.customer
        if terms.customer.has(.country) { details[.zip] = details[.zip]?.uppercased() }
        return details == statedDetails
    }

    /// The details without the default country.
    private var statedDetails: CustomerDetails {
        var details = order.terms.customer
        if !stated.hasCountry { details[.country] = nil }
        return details
    }
}
