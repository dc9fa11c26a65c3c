/// An order's terms as they were agreed at one time. It never changes: an amendment makes a new revision, and whatever
/// else happens to the order is in its `OrderProgress` and its payments.
package final class OrderRevision: Sendable {
    package let number: Int
    /// The number, a dash and a secret, so that ids need no index.
    package let id: String
    package let placedAt: Timestamp
    /// 1 as the order was placed, and one more for each amendment.
    package let revision: Int
    package let terms: OrderTerms
    /// Whether the personal details have been removed from its terms.
    package let isErased: Bool
    /// They follow from the terms, and both the books and a reply need them.
    let bands: [TaxBand]

    package init(number: Int, id: String, placedAt: Timestamp, revision: Int, terms: OrderTerms, isErased: Bool) {
        self.number = number
        self.id = id
        self.placedAt = placedAt
        self.revision = revision
        self.terms = terms
        self.isErased = isErased
        bands = [TaxBand](of: terms)
    }

    func next(with terms: OrderTerms) -> OrderRevision {
        OrderRevision(
            number: number, id: id, placedAt: placedAt, revision: revision + 1, terms: terms, isErased: isErased)
    }

    func withoutDetails() -> OrderRevision {
        var blank = terms
        blank.customer = CustomerDetails()
        for index in blank.items.indices {
            blank.items[index].name = nil
            blank.items[index].product?.message = nil
        }
        return OrderRevision(
            number: number, id: id, placedAt: placedAt, revision: revision, terms: blank, isErased: true)
    }
}
