/// An order as a caller sent it: read and cleaned, but not yet checked against the menu, and with no default filled in.
///
/// The changes of an amendment are a form too.
package struct OrderForm: Equatable, Sendable {
    package static let mostItems = 50

    /// The cakes of a flat order.
    package var cakes = ItemForm()
    /// Nil in a flat order.
    package var items: [ItemForm]?
    package var handover: Handover?
    package var dueDate: Day?
    package var slot: TimeOfDay?
    package var discount: Discount?
    package var customer = CustomerDetails()
    /// The fields that were sent as empty text, which in an amendment clears them.
    package var cleared: [OrderField] = []
    /// What could not be read.
    package var faults: [FieldFault] = []

    package init() {}

    /// The form that states all of an order.
    package init(_ order: Order) {
        let forms = order.items.map(ItemForm.init)
        if forms.count == 1, forms[0].flavor != nil, forms[0].extras.isEmpty {
            cakes = forms[0]
            cakes[.specialRequest] = order.specialRequestEnabled
        } else {
            items = forms
        }
        handover = order.handover
        dueDate = order.dueDate
        slot = order.slot
        discount = order.discount
        customer = order.customer
    }

    /// A flat order has one item, which is its cakes.
    package var allItems: [ItemForm] { items ?? [cakes] }

    /// Whether it has a price that is not the menu's: a discount or a custom item.
    package var hasOwnPrices: Bool { discount != nil || items?.contains { $0.unitCents != nil } == true }

    /// Whether it sets or clears the note that only staff have.
    package var hasStaffNote: Bool { customer.has(.staffNote) || cleared.contains(.staffNote) }
}
