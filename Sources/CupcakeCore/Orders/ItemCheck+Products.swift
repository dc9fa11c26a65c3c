extension ItemCheck {
    /// Fills in a product, and returns whether the item has a price.
    func describeProduct(_ item: inout AgreedItem, from form: ItemForm, at index: Int, faults: inout Faults) -> Bool {
        if form.hasFrosting || form.hasSprinkles || !form.extras.isEmpty {
            faults.add(path("extras", at: index), .disagreement, "are for cupcakes; a product has choices instead")
        }
        let onMenu = form.product.flatMap(stock.product)
        let earlier = kept.filter { $0.product?.isNamed(by: form) == true }
        if let same = earlier.first(where: { $0.product?.hasChoices(of: form) == true }) {
            item = same
        } else if let onMenu {
            item.product = AgreedProduct(name: onMenu.name)
            item.cakeCents = earlier.first?.cakeCents ?? onMenu.cents
            item.taxRates = earlier.first?.taxRates ?? rules.tax.rates(of: onMenu.listing.taxClass)
            item.allergens = onMenu.listing.allergens
            let earlierChoices = earlier.flatMap { $0.product?.choices ?? [] }
            guard choose(for: &item, among: onMenu, as: form, keeping: earlierChoices, at: index, faults: &faults)
            else { return false }
        } else {
            faults.add(stock.fault(forUnknownProduct: form.product ?? "", field: path("product", at: index)))
            return false
        }
        item.product?.message = form.message
        if let message = form.message, !earlier.contains(where: { $0.product?.message == message }) {
            checkLength(of: message, on: item, most: onMenu?.messageLength ?? 0, at: index, faults: &faults)
        }
        return true
    }

    /// Returns whether each option has a choice. One that the order already had keeps its price.
    private func choose(
        for item: inout AgreedItem, among product: Product, as form: ItemForm, keeping earlier: [AgreedProduct.Choice],
        at index: Int, faults: inout Faults
    ) -> Bool {
        let faultCount = faults.all.count
        var unused = form.choices
        for option in product.options {
            let field = path("choices.\(option.name)", at: index)
            let names = Text.list(option.choices.map(\.name))
            guard let place = unused.firstIndex(where: { Text.folded($0.option) == Text.folded(option.name) }) else {
                faults.add(field, .required, "is required: one of \(names)")
                continue
            }
            let asked = unused.remove(at: place)
            guard let choice = option.choices.first(where: { Text.folded($0.name) == Text.folded(asked.name) }) else {
                faults.add(field, .unknownValue, "\"\(Text.excerpt(asked.name))\" is not one of \(names)")
                continue
            }
            let cents = earlier.first { $0.isNamed(by: asked) }?.cents ?? choice.cents
            item.product?.choices.append(AgreedProduct.Choice(option: option.name, name: choice.name, cents: cents))
            item.allergens = Allergens.distinct(item.allergens + choice.allergens)
        }
        for asked in unused {
            let known = product.options.isEmpty ? "none" : Text.list(product.options.map(\.name))
            faults.add(
                path("choices.\(Text.excerpt(asked.option))", at: index), .unknownField,
                "is not an option of \(product.name), which has \(known)")
        }
        return faults.all.count == faultCount
    }

    private func checkLength(of message: String, on item: AgreedItem, most: Int, at index: Int, faults: inout Faults) {
        let name = item.product?.name ?? ""
        if most == 0 {
            faults.addUnlessOverridden(
                path("message", at: index), .notOffered, "cannot be put on \(name); leave it out, or use the note")
        } else if message.count > most {
            faults.addUnlessOverridden(
                path("message", at: index), .tooLong, "is too long for \(name); use at most \(most) characters")
        }
    }
}
