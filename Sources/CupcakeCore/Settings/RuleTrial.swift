/// Finds out which of a shop's orders some rules would have refused, by placing them again in an empty shop.
package struct RuleTrial {
    private let shop = Shop()
    private let now: Moment

    package init(menu: Menu, rules: ShopRules, at now: Moment) {
        shop.stock.menu = menu
        shop.rules = rules
        self.now = now
    }

    /// Each of the order's faults, as its field and its code. Call it with the orders from the oldest. A refused one takes
    /// up its room all the same, since the shop has promised it.
    package func faults(of order: OrderRevision) -> Set<[String]> {
        var form = OrderForm(Order(order))
        form.items = order.terms.items.map { item in
            var form = ItemForm(item.shown)
            let name = item.menuName.flatMap(shop.stock.listing(named:))?.name
            if item.flavor != nil, let name { form.flavor = .name(name) }
            if item.product != nil, let name { form.product = name }
            return form
        }
        var found: [FieldFault] = []
        var warnings: [Warning] = []
        do {
            _ = try shop.quote(form, options: PlacingOptions(), at: now.moved(to: order.placedAt), warnings: &warnings)
        } catch {
            found = error.fields
        }
        let copy = OrderRevision(
            number: shop.orders.lastNumber + 1, id: "", placedAt: order.placedAt, revision: 1, terms: order.terms,
            isErased: false)
        shop.apply(.order(.placed(Placement(order: copy, key: nil, day: now.today, stated: Placement.Stated()))))
        return Set(found.map { [$0.field, $0.code] })
    }
}
