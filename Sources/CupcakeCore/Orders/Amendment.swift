/// A change to an order's terms. It holds the whole of the new revision.
package struct Amendment: Sendable {
    package static let mostForOrder = 100

    package let order: OrderRevision
    package let changed: [OrderField]
    /// The hash of the caller's key.
    package let key: Token?
    package let date: EntryDate

    package init(order: OrderRevision, changed: [OrderField], key: Token?, date: EntryDate) {
        self.order = order
        self.changed = changed
        self.key = key
        self.date = date
    }

    /// Whether a request to make these changes to that revision is a retry of this amendment.
    package func isRepeated(by changes: OrderForm, to revision: Int, stock: Stock) -> Bool {
        // A slot or a country that was cleared has been given a default since.
        let different = order.applying(changes, stock: stock).differences
            .filter { !($0 == .slot || $0 == .country) || !changes.cleared.contains($0) }
        let comparable = order.isErased ? different.filter { !$0.isText } : different
        return revision == order.revision - 1 && comparable.isEmpty
    }

    func withoutDetails() -> Amendment {
        Amendment(order: order.withoutDetails(), changed: changed, key: key, date: date)
    }
}
