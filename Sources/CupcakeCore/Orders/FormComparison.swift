/// Comparing what a caller sent with what was agreed, to tell a retry from another order and a change from none.
extension OrderRevision {
    /// Whether the form asks for this revision's items, which may have been ordered from an earlier menu.
    func hasItems(of form: OrderForm, stock: Stock) -> Bool {
        form.allItems.count == terms.items.count
            && zip(form.allItems, terms.items).allSatisfy { asked, item in
                guard asked.quantity == item.quantity else { return false }
                if let product = item.product {
                    return product.isNamed(by: asked) && product.hasChoices(of: asked)
                        && (isErased || asked.message == product.message)
                }
                guard item.flavor != nil else {
                    return asked.isCustom && (isErased || asked.name == item.name) && asked.unitCents == item.cakeCents
                        && asked.taxClass == item.taxClass && asked.allergens == item.allergens
                }
                return asked.flavor.map { stock.means($0, item) } == true
                    && asked.flavorAgain.map { stock.means($0, item) } != false
                    && asked.hasSpecialRequest == item.hasSpecialRequest
                    && asked.hasFrosting == (item.frostingCents != nil)
                    && asked.hasSprinkles == (item.sprinklesCents != nil)
                    && Set(asked.extras.map(Text.folded)) == Set(item.extras.map { Text.folded($0.name) })
            }
    }

    /// Whether the changes leave the discount and the custom items as they are.
    package func keepsOwnPrices(after changes: OrderForm, stock: Stock) -> Bool {
        func custom(_ items: [ItemForm]) -> [[String?]] {
            items.filter(\.isCustom).map {
                [$0.name, $0.taxClass, $0.unitCents?.description, $0.quantity?.description]
            }
        }
        let form = applying(changes, stock: stock).form
        return form.discount == terms.discount
            && custom(form.allItems) == custom(terms.items.map { ItemForm($0.shown) })
    }

    /// The whole order with the changes, and the fields in which that differs from this revision.
    ///
    /// The form's slot is only the one that the changes name, since the present one may not exist on another day.
    func applying(_ changes: OrderForm, stock: Stock) -> (form: OrderForm, differences: [OrderField]) {
        var form = changes
        var differences: [OrderField] = []
        let cakeFields = changes.items == nil ? changes.cakes.statedFields : [.items]
        if changes.items == nil {
            let items = terms.items.map { ItemForm($0.shown) }
            if items.count == 1, !cakeFields.isEmpty {
                form.cakes = items[0].changed(by: changes.cakes)
            } else {
                form.items = items
            }
        }
        if !hasItems(of: form, stock: stock) { differences += cakeFields }

        form.handover = changes.handover ?? terms.handover
        form.dueDate = changes.dueDate ?? terms.dueDate
        form.discount = changes.discount ?? (changes.cleared.contains(.discount) ? nil : terms.discount)
        let slot = changes.slot ?? (changes.cleared.contains(.slot) ? nil : terms.slot)
        if form.handover != terms.handover { differences.append(.handover) }
        if form.dueDate != terms.dueDate { differences.append(.dueDate) }
        if slot != terms.slot { differences.append(.slot) }
        if form.discount != terms.discount { differences.append(.discount) }

        for (field, _) in OrderField.textFields {
            let before = terms.customer[field]
            let after = changes.customer[field] ?? (changes.cleared.contains(field) ? nil : before)
            form.customer[field] = after
            let isSame = field == .zip ? after?.uppercased() == before?.uppercased() : after == before
            if !isSame { differences.append(field) }
        }
        return (form, differences)
    }
}
