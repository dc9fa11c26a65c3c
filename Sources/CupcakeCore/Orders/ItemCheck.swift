/// Turns the forms of an order's items into items with prices, and finds every fault in them.
struct ItemCheck {
    let stock: Stock
    let rules: ShopRules
    /// Whether the forms came as `items`, rather than as a flat order's fields.
    let isItemized: Bool
    /// The items whose flavors, products and extras keep their prices, when an order is amended.
    let kept: [AgreedItem]

    init(of order: borrowing OrderForm, in shop: Shop, keeping kept: [AgreedItem] = []) {
        stock = shop.stock
        rules = shop.rules
        isItemized = order.items != nil
        self.kept = kept
    }

    /// Where a fault in the number of cakes, or in their price, is reported.
    var quantityField: OrderField { isItemized ? .items : .quantity }

    /// An item that has a fault is left out.
    func items(from order: OrderForm, faults: inout Faults) -> [AgreedItem] {
        let forms = order.allItems
        var items: [AgreedItem] = []
        items.reserveCapacity(forms.count)
        var index = 0
        forms.lendEach { form in
            defer { index += 1 }
            var item = AgreedItem()
            let hasPrice =
                form.isCustom
                ? describeCustom(&item, from: form, at: index, faults: &faults)
                : form.product != nil
                    ? describeProduct(&item, from: form, at: index, faults: &faults)
                    : describeCakes(&item, from: form, at: index, faults: &faults)
            guard let quantity = quantity(of: form, at: index, faults: &faults), hasPrice else { return }
            item.quantity = quantity
            if items.contains(where: { $0.flavor == item.flavor }) { item.surchargeCents = 0 }
            items.append(item)
        }
        return items
    }

    private func quantity(of form: ItemForm, at index: Int, faults: inout Faults) -> Int? {
        let menu = stock.menu
        let range = isItemized || !faults.appliesRules ? 1...Menu.largestQuantity : menu.minQuantity...menu.maxQuantity
        if let quantity = form.quantity, range.contains(quantity) || kept.first?.quantity == quantity {
            return quantity
        }
        let most = form.product == nil && !form.isCustom && faults.appliesRules ? menu.maxQuantity : range.upperBound
        let rule = "a whole number from \(range.lowerBound) to \(most)"
        if form.quantity == nil {
            faults.add(path("quantity", at: index), .required, "is required: \(rule)")
        } else {
            faults.add(path("quantity", at: index), .outOfRange, "must be \(rule)")
        }
        return nil
    }

    // Each of these fills in a part of an item, and returns whether the item has a price.

    private func describeCustom(_ item: inout AgreedItem, from form: ItemForm, at index: Int, faults: inout Faults)
        -> Bool
    {
        item.name = form.name
        item.taxClass = form.taxClass
        item.allergens = form.allergens
        if form.name == nil { faults.add(path("name", at: index), .required, "is required for a custom item") }
        if form.hasFrosting || form.hasSprinkles || !form.extras.isEmpty {
            faults.add(
                path("extras", at: index), .disagreement, "a custom item has none; put them in its name and price")
        }
        if let before = kept.first(where: { $0.isCustom && $0.name == form.name && $0.taxClass == form.taxClass }) {
            item.taxRates = before.taxRates
        } else if form.taxClass == nil, rules.tax.needsClass {
            faults.add(
                path("taxClass", at: index), .required,
                "is required, since the shop has no default: one of \(Text.list(rules.tax.classes.keys.sorted()))")
        } else if let name = form.taxClass, rules.tax.classes[name] == nil {
            let names = rules.tax.classes.keys.sorted()
            faults.add(
                path("taxClass", at: index), .unknownValue,
                names.isEmpty ? "the shop has none; leave it out" : "must be one of \(Text.list(names))")
        } else {
            item.taxRates = rules.tax.rates(of: form.taxClass)
        }
        guard let cents = form.unitCents else {
            faults.add(
                path("unitCents", at: index), .required,
                "is required for a custom item; to order from the menu, send flavor in place of name")
            return false
        }
        item.cakeCents = cents
        return true
    }

    private func describeCakes(_ item: inout AgreedItem, from form: ItemForm, at index: Int, faults: inout Faults)
        -> Bool
    {
        let isKnown = describeFlavor(&item, from: form, at: index, faults: &faults)
        item.hasSpecialRequest = form.hasSpecialRequest
        if form.hasFrosting { item.frostingCents = kept.compactMap(\.frostingCents).first ?? stock.menu.frostingCents }
        if form.hasSprinkles {
            item.sprinklesCents = kept.compactMap(\.sprinklesCents).first ?? stock.menu.sprinklesCents
        }
        for name in form.extras {
            guard let extra = extra(named: name) else {
                faults.add(stock.fault(forUnknownExtra: name, field: path("extras", at: index)))
                continue
            }
            if !item.extras.contains(extra) { item.extras.append(extra) }
        }
        if isKnown { item.allergens = allergens(ofCakes: item) }
        return isKnown
    }

    /// Cakes that the order already had keep what they were sold with.
    private func allergens(ofCakes item: AgreedItem) -> [String] {
        func toppings(_ item: AgreedItem) -> Set<String> { Set(item.shown.toppings) }
        let sameFlavor = kept.filter { $0.flavor == item.flavor }
        if let same = sameFlavor.first(where: { toppings($0) == toppings(item) }) { return same.allergens }
        guard stock.hasAllergens || !sameFlavor.isEmpty else { return [] }
        var names = item.flavor.flatMap(stock.listing(named:))?.allergens ?? sameFlavor.flatMap(\.allergens)
        if item.frostingCents != nil { names += stock.menu.frostingAllergens }
        if item.sprinklesCents != nil { names += stock.menu.sprinklesAllergens }
        for extra in item.extras {
            // An extra that has left the menu is known only from the items that had it.
            names +=
                stock.extra(named: extra.name)?.allergens
                ?? kept.filter { $0.extras.contains(extra) }.flatMap(\.allergens)
        }
        return Allergens.distinct(names)
    }

    private func describeFlavor(_ item: inout AgreedItem, from form: ItemForm, at index: Int, faults: inout Faults)
        -> Bool
    {
        guard let choice = form.flavor else {
            faults.add(flavorField(for: nil, at: index), .required, "is required: one of \(stock.flavorList)")
            return false
        }
        if let before = kept.first(where: { stock.means(choice, $0) }) {
            item.flavor = before.flavor
            item.flavorIndex = before.flavorIndex
            item.cakeCents = before.cakeCents
            item.surchargeCents = before.surchargeCents
            item.taxRates = before.taxRates
        } else if let type = stock.index(of: choice) {
            item.flavor = stock.menu.flavors[type].name
            item.flavorIndex = type
            item.cakeCents = stock.menu.flavors[type].cakeCents
            item.surchargeCents = stock.menu.flavors[type].surchargeCents
            item.taxRates = rules.tax.rates(of: stock.menu.flavors[type].listing.taxClass)
        } else {
            faults.add(stock.fault(forUnknown: choice, field: flavorField(for: choice, at: index)))
            return false
        }
        if let again = form.flavorAgain, !stock.means(again, item) {
            faults.add(
                flavorField(for: choice, at: index), .disagreement, "is given twice with different flavors; send one")
        }
        return true
    }

    private func extra(named name: String) -> Menu.Extra? {
        // The item has the allergens, so its extras need only their names and prices.
        let onMenu = stock.extra(named: name).map { Menu.Extra(name: $0.name, cents: $0.cents) }
        let wanted = (onMenu?.name ?? name).lowercased()
        return kept.flatMap(\.extras).first { $0.name.lowercased() == wanted } ?? onMenu
    }

    /// A flat order's flavor is always named as `type`. In a list it is so only if it was given as an index.
    func flavorField(for choice: FlavorChoice?, at index: Int) -> String {
        if case .index = choice { return path("type", at: index) }
        return path(isItemized ? "flavor" : "type", at: index)
    }

    func path(_ key: String, at index: Int) -> String { isItemized ? "items[\(index)].\(key)" : key }
}
