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
        if forms.count == 1, !forms[0].isCustom, forms[0].extras.isEmpty {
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

    var itemCount: Int { items?.count ?? 1 }

    /// A flat order has one item, which is its cakes.
    func forEachItem(_ body: (_ item: ItemForm, _ index: Int) -> Void) {
        guard let items else { return body(cakes, 0) }
        for index in items.indices { body(items[index], index) }
    }

    /// Whether it has what only staff may send: a discount or a custom item.
    package var needsStaff: Bool { discount != nil || items?.contains { $0.unitCents != nil } == true }

    /// Whether its items are those of the order.
    func describes(_ order: Order, stock: Stock) -> Bool {
        let forms = items ?? [cakes]
        return forms.count == order.items.count
            && zip(forms, order.items).allSatisfy { $0.describes($1, isErased: order.isErased, stock: stock) }
    }
}
