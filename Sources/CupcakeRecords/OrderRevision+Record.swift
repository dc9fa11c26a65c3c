import CupcakeCore
import JSON

/// The `order` of a `placed` or `amended` record. It holds what was agreed, with the total and each tax. The other amounts
/// follow from those.
///
/// An erased order is written over its old record, so it must never take more bytes than that record did, in any format.
/// A pickup's empty address is written for that reason: it leaves room for `erased` and `fingerprint`.
extension OrderRevision {
    static func read(_ json: JSON, withDetails: Bool) -> OrderRevision? {
        // Only formats 1 and 2 have `price`. An order's file has no `v` to tell the format by.
        let items = json["price"] == nil ? OrderTerms(itemsAndTotalsIn: json) : OrderTerms(oldItemsAndTotalsIn: json)
        guard var terms = items, terms.totals.totalCents == json["totalCents"]?.int, let number = json["number"]?.int,
            let id = json["id"]?.string, let placedAt: Timestamp = json.read("placedAt"),
            let dueDate: Day = json.read("dueDate"), let currency = json["currency"]?.string,
            let handover = json["handover"].map(Handover.init(json:)) ?? .delivery
        else { return nil }
        terms.dueDate = dueDate
        terms.currency = currency
        terms.handover = handover
        terms.slot = json.read("slot")
        terms.discount = json.read("discount")
        // In format 2, staff's discount took the place of the one for quantity.
        if let percent: Percent = json.read("quantityDiscount"), json["price"] == nil || terms.discount == nil {
            terms.quantityDiscount = Menu.QuantityDiscount(from: json.cents("discountFrom") ?? 0, percent: percent)
        }
        terms.isStaffOnly = json["staffOnly"]?.bool ?? false
        terms.isWalkIn = json["walkIn"]?.bool ?? false
        terms.prepayment = Prepayment(in: json)
        if withDetails { terms.customer = CustomerDetails(json: json) }
        let order = OrderRevision(
            number: number, id: id, placedAt: placedAt, revision: json.cents("revision") ?? 1, terms: terms,
            isErased: json["erased"]?.bool ?? false)
        return OrderBook.canHold(order) ? order : nil
    }

    func writeMembers(to writer: inout JSONWriter) {
        writer.member("number", number)
        writer.member("id", id)
        writer.member("placedAt", placedAt)
        writer.member("revision", revision > 1 ? revision : nil)
        writer.member("handover", terms.handover.rawValue)
        writer.member("dueDate", terms.dueDate)
        writer.member("slot", terms.slot?.description)
        writer.member("currency", terms.currency)
        writer.member("totalCents", terms.totals.totalCents)
        terms.writeItemsAndTotals(to: &writer)
        if let discount = terms.discount { writer.object("discount", discount.writeMembers) }
        writer.member("quantityDiscount", terms.quantityDiscount?.percent)
        writer.member("discountFrom", unlessZero: terms.quantityDiscount?.from ?? 0)
        writer.member("staffOnly", terms.isStaffOnly ? true : nil)
        writer.member("walkIn", terms.isWalkIn ? true : nil)
        terms.prepayment?.writeMembers(to: &writer)
        if isErased { writer.member("erased", true) } else { terms.customer.writeMembers(to: &writer) }
    }
}

extension OrderTerms {
    fileprivate init?(itemsAndTotalsIn json: JSON) {
        self.init()
        guard let taxes = json["taxes"].map({ $0.all(Totals.Tax.init(json:)) }) ?? [],
            let items = json["items"]?.all({ AgreedItem(json: $0, taxes: taxes) })
        else { return nil }
        totals.taxes = taxes
        self.items = items
        totals.itemsCents = items.reduce(0) { $0 + $1.totalCents }
        totals.discountCents = items.reduce(0) { $0 + $1.discountCents }
        totals.deliveryCents = json.cents("deliveryCents") ?? 0
        totals.taxIncluded = json["taxIncluded"]?.bool ?? false
        guard let places = json["deliveryTaxes"] else { return }
        guard let rates = taxes.rates(at: places) else { return nil }
        deliveryTaxRates = rates
    }

    fileprivate func writeItemsAndTotals(to writer: inout JSONWriter) {
        writer.objects("items", items) { $1.writeMembers(to: &$0, taxes: totals.taxes) }
        writer.member("deliveryCents", unlessZero: totals.deliveryCents)
        if let deliveryTaxRates { writer.member("deliveryTaxes", placesOf: deliveryTaxRates, in: totals.taxes) }
        if !totals.taxes.isEmpty { writer.objects("taxes", totals.taxes) { $1.writeMembers(to: &$0) } }
        writer.member("taxIncluded", totals.taxIncluded ? true : nil)
    }
}

extension AgreedItem {
    fileprivate init?(json: JSON, taxes: [Totals.Tax]) {
        guard let cents = json.cents("cakeCents"), let rates = json["taxes"].map(taxes.rates(at:)) ?? [] else {
            return nil
        }
        self.init()
        readDescription(in: json)
        cakeCents = cents
        frostingCents = json.cents("frostingCents")
        sprinklesCents = json.cents("sprinklesCents")
        surchargeCents = json.cents("surchargeCents") ?? 0
        taxRates = rates
        allergens = json.read("allergens") ?? []
        if json["product"] != nil {
            guard let read = AgreedProduct(json: json) else { return nil }
            product = read
        }
        for extra in json["extras"]?.members.map(\.self) ?? [] {
            guard let name = extra.key.string, let cents = extra.value.cents else { return nil }
            extras.append(Menu.Extra(name: name, cents: cents))
        }
        guard isWithinLimits else { return nil }
    }

    /// Reads the members that every format spells alike.
    mutating func readDescription(in json: JSON) {
        flavor = json["flavor"]?.string
        flavorIndex = json["type"]?.int ?? 0
        quantity = json["quantity"]?.int ?? 0
        hasSpecialRequest = json["specialRequestEnabled"]?.bool ?? false
        discountCents = json.cents("discountCents") ?? 0
        guard flavor == nil else { return }
        name = json["name"]?.string.flatMap { $0.isEmpty ? nil : $0 }
        taxClass = json["taxClass"]?.string
    }

    /// A record from outside these limits could make the arithmetic overflow.
    var isWithinLimits: Bool {
        (1...Menu.largestQuantity).contains(quantity) && extras.count <= ItemForm.mostExtras
            && taxRates.count <= TaxRules.mostRatesInClass && totalCents <= Menu.largestTotalCents
            && discountCents <= totalCents
    }

    fileprivate func writeMembers(to writer: inout JSONWriter, taxes: [Totals.Tax]) {
        writer.member("flavor", flavor)
        writer.member("type", flavor == nil ? nil : flavorIndex)
        product?.writeMembers(to: &writer)
        if !allergens.isEmpty { writer.member("allergens", allergens) }
        writer.member("name", name)
        writer.member("taxClass", taxClass)
        writer.member("quantity", quantity)
        writer.member("specialRequestEnabled", hasSpecialRequest ? true : nil)
        writer.member("cakeCents", cakeCents)
        writer.member("frostingCents", frostingCents)
        writer.member("sprinklesCents", sprinklesCents)
        writer.member("surchargeCents", unlessZero: surchargeCents)
        writer.member("discountCents", unlessZero: discountCents)
        if !taxRates.isEmpty { writer.member("taxes", placesOf: taxRates, in: taxes) }
        guard !extras.isEmpty else { return }
        writer.object("extras") { writer in
            for extra in extras {
                writer.key(text: extra.name)
                writer.value(extra.cents)
            }
        }
    }
}

extension AgreedProduct {
    fileprivate init?(json: JSON) {
        let choices = json["choices"]?.all { choice -> Choice? in
            guard let option = choice["option"]?.string, let name = choice["choice"]?.string else { return nil }
            return Choice(option: option, name: name, cents: choice.cents("cents") ?? 0)
        }
        guard let name = json["product"]?.string, let choices, choices.count <= Product.mostOptions else { return nil }
        self.init(name: name)
        self.choices = choices
        message = json["message"]?.string
    }

    fileprivate func writeMembers(to writer: inout JSONWriter) {
        writer.member("product", name)
        writer.objects("choices", choices) { writer, choice in
            writer.member("option", choice.option)
            writer.member("choice", choice.name)
            writer.member("cents", unlessZero: choice.cents)
        }
        writer.member("message", message)
    }
}

// An item and the fee name their rates by their places in the order's `taxes`, which has every rate that anything bears.

extension [Totals.Tax] {
    fileprivate func rates(at places: JSON) -> [TaxRate]? {
        places.all { place in
            guard let index = place.int, indices.contains(index) else { return nil }
            return TaxRate(name: self[index].name, percent: self[index].percent)
        }
    }
}

extension JSONWriter {
    fileprivate mutating func member(_ name: StaticString, placesOf rates: [TaxRate], in taxes: [Totals.Tax]) {
        array(name, rates) { writer, rate in
            let place = taxes.firstIndex { $0.name == rate.name && $0.percent == rate.percent }
            if let place { writer.value(place) }
        }
    }

    mutating func member(_ name: StaticString, unlessZero cents: Int) {
        member(name, cents == 0 ? nil : cents)
    }
}
