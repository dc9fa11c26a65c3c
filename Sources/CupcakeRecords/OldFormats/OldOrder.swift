import CupcakeCore
import JSON

// Formats 1 and 2 stored an order much as a reply shows it. They are read, and never written.

extension OrderTerms {
    /// An order without `items` is one flavor for delivery, at the menu's plain prices. Format 1 had no other kind.
    init?(oldItemsAndTotalsIn json: JSON) {
        self.init()
        guard let listed = json["items"] else {
            guard let item = AgreedItem(flatOrder: json) else { return nil }
            items = [item]
            totals.itemsCents = item.totalCents
            return
        }
        guard let items = listed.all(AgreedItem.init(format2:)), let totals = json["totals"].flatMap(Totals.init(json:))
        else { return nil }
        self.items = items
        self.totals = totals
        deliveryTaxRates = json["deliveryTaxRates"]?.all(TaxRate.init(format2:))
    }
}

extension AgreedItem {
    fileprivate init?(flatOrder json: JSON) {
        self.init()
        readDescription(in: json)
        guard let price = Price(json: json), flavor != nil, quantity > 0 else { return nil }
        cakeCents = price.cakes / quantity
        frostingCents = json["extraFrosting"]?.bool == true ? price.frosting / quantity : nil
        sprinklesCents = json["addSprinkles"]?.bool == true ? price.sprinkles / quantity : nil
        surchargeCents = price.flavor
        guard isWithinLimits else { return nil }
    }

    fileprivate init?(format2 json: JSON) {
        guard let prices = json["prices"], let cents = prices.cents("cake") else { return nil }
        self.init()
        readDescription(in: json)
        cakeCents = cents
        frostingCents = prices.cents("frosting")
        sprinklesCents = prices.cents("sprinkles")
        surchargeCents = prices.cents("surcharge") ?? 0
        let names: [String] = json.read("extras") ?? []
        extras = zip(names, prices["extras"]?.all(\.cents) ?? []).map(Menu.Extra.init)
        taxRates = json["taxRates"]?.all(TaxRate.init(format2:)) ?? []
        guard extras.count == names.count, isWithinLimits else { return nil }
    }
}

extension TaxRate {
    fileprivate init?(format2 json: JSON) {
        guard let name = json["name"]?.string, let percent: Percent = json.read("percent") else { return nil }
        self.init(name: name, percent: percent)
    }
}

extension Order {
    /// Reads an order's file. One from the time of format 1 has no items, and is a flat order with its status.
    package init?(orderFile json: JSON) {
        guard json["items"] == nil else {
            self.init(json: json)
            return
        }
        guard let agreed = OrderRevision.read(json, withDetails: true), let status: OrderStatus = json.read("status")
        else { return nil }
        self.init(agreed)
        self.status = status
        if !status.isOpen { balanceCents = 0 }
        if status == .cancelled { costCents = 0 }
    }
}
