import JSON

// The parts of an order that its reply and its record spell alike.

extension JSON {
    /// An amount that the order book can hold.
    package func cents(_ key: StaticString) -> Int? { self[key]?.int.flatMap(UInt32.init(exactly:)).map(Int.init) }
}

extension Price {
    /// Reads the member `price` of an order or a quote.
    package init?(json: JSON) {
        guard let parts = json["price"], let cakes = parts.cents("cakes"), let flavor = parts.cents("flavor"),
            let frosting = parts.cents("frosting"), let sprinkles = parts.cents("sprinkles")
        else { return nil }
        self.init(cakes: cakes, flavor: flavor, frosting: frosting, sprinkles: sprinkles)
        guard totalCents <= Menu.largestTotalCents else { return nil }
    }

    package func writeMembers(to writer: inout JSONWriter) {
        writer.member("totalCents", totalCents)
        writer.object("price") {
            $0.member("cakes", cakes)
            $0.member("flavor", flavor)
            $0.member("frosting", frosting)
            $0.member("sprinkles", sprinkles)
        }
    }
}

extension Totals {
    package init?(json: JSON) {
        self.init()
        guard let items = json.cents("itemsCents"), let discount = json.cents("discountCents"),
            let delivery = json.cents("deliveryCents"), let taxes = json["taxes"]?.all(Tax.init(json:))
        else { return nil }
        itemsCents = items
        discountCents = discount
        deliveryCents = delivery
        taxIncluded = json["taxIncluded"]?.bool ?? false
        self.taxes = taxes
    }

    package func writeMembers(to writer: inout JSONWriter) {
        writer.member("itemsCents", itemsCents)
        writer.member("discountCents", discountCents)
        writer.member("deliveryCents", deliveryCents)
        writer.member("taxCents", taxCents)
        writer.member("taxIncluded", taxIncluded)
        writer.objects("taxes", taxes) { writer, tax in
            writer.member("name", tax.name)
            writer.member("percent", tax.percent)
            writer.member("taxCents", tax.taxCents)
        }
    }
}

extension Totals.Tax {
    fileprivate init?(json: JSON) {
        guard let rate = TaxRate(json: json), let cents = json.cents("taxCents") else { return nil }
        self.init(name: rate.name, percent: rate.percent, taxCents: cents)
    }
}

extension TaxRate {
    package init?(json: JSON) {
        guard let name = json["name"]?.string, let percent: Percent = json.read("percent") else { return nil }
        self.init(name: name, percent: percent)
    }

    func writeMembers(to writer: inout JSONWriter) {
        writer.member("name", name)
        writer.member("percent", percent)
    }
}

extension Discount: JSONReadable {
    package static var expectation: String { #"either {"percent": 10}, from 0 to 100, or {"cents": 500}"# }

    package init?(json: JSON) {
        guard json.members.count(where: { $0.value.kind != .null }) == 1 else { return nil }
        let cents = json["cents"].flatMap(Int.init(json:)).flatMap { $0 >= 0 ? Discount.cents($0) : nil }
        guard let discount = cents ?? json["percent"].flatMap(Percent.init(json:)).map(Discount.percent) else {
            return nil
        }
        self = discount
    }

    package func writeMembers(to writer: inout JSONWriter) {
        switch self {
        case .percent(let percent): writer.member("percent", percent)
        case .cents(let cents): writer.member("cents", cents)
        }
    }
}

extension OrderItem {
    package init?(json: JSON) {
        self.init()
        guard let quantity = json["quantity"]?.int, (1...Menu.largestQuantity).contains(quantity),
            let unit = json.cents("unitCents"), let total = json.cents("totalCents"),
            let discount = json.cents("discountCents"), discount <= total
        else { return nil }
        flavor = json["flavor"]?.string
        name = json["name"]?.string.flatMap { $0.isEmpty ? nil : $0 }
        self.quantity = quantity
        extraFrosting = json["extraFrosting"]?.bool ?? false
        addSprinkles = json["addSprinkles"]?.bool ?? false
        extras = json.read("extras") ?? []
        taxClass = json["taxClass"]?.string
        unitCents = unit
        totalCents = total
        discountCents = discount
    }

    package func writeMembers(to writer: inout JSONWriter) {
        if let flavor { writer.member("flavor", flavor) } else { writer.member("name", name ?? "") }
        writer.member("quantity", quantity)
        writer.member("extraFrosting", extraFrosting)
        writer.member("addSprinkles", addSprinkles)
        writer.member("extras", extras)
        writer.member("taxClass", taxClass)
        writer.member("unitCents", unitCents)
        writer.member("totalCents", totalCents)
        writer.member("discountCents", discountCents)
    }

    /// The one item of an order that has only flat members.
    package init(_ cakes: Cakes, price: Price) {
        self.init()
        flavor = cakes.flavor
        type = cakes.type
        quantity = cakes.quantity
        hasSpecialRequest = cakes.hasSpecialRequest
        extraFrosting = cakes.hasFrosting
        addSprinkles = cakes.hasSprinkles
        prices.cake = price.cakes / quantity
        prices.frosting = price.frosting / quantity
        prices.sprinkles = price.sprinkles / quantity
        prices.surcharge = price.flavor
        addUp()
    }
}

extension Order {
    /// Reads what is ordered, when, and at what price. `readItem` reads each of `items`.
    package init?(contentOf json: JSON, readItem: (JSON) -> OrderItem?) {
        guard let number = json["number"]?.int, let id = json["id"]?.string,
            let placedAt: Timestamp = json.read("placedAt"),
            let dueDate: Day = json.read("dueDate"), let cakes = Cakes(json: json),
            let currency = json["currency"]?.string,
            let price = Price(json: json)
        else { return nil }
        self.init()
        self.number = number
        identifier = .read(id)
        self.placedAt = placedAt
        self.dueDate = dueDate
        self.cakes = cakes
        self.currency = currency
        self.price = price
        balanceCents = price.totalCents
        isErased = json["erased"]?.bool ?? false
        guard let listed = json["items"] else {
            items = [OrderItem(cakes, price: price)]
            totals.itemsCents = price.totalCents
            return
        }
        guard let items = listed.all(readItem), !items.isEmpty, let totals = json["totals"].flatMap(Totals.init(json:)),
            let handover: Handover = json.read("handover"), let revision = json.cents("revision")
        else { return nil }
        self.items = items
        self.totals = totals
        self.handover = handover
        self.revision = revision
        slot = json.read("slot")
        discount = json.read("discount")
        isStaffOnly = json["staffOnly"]?.bool ?? false
    }
}

extension Payment {
    package init?(json: JSON, sign: Int = 1) {
        guard let cents = json["cents"]?.int, cents.magnitude <= Menu.largestTotalCents,
            let method = json["method"]?.string,
            let day: Day = json.read("day")
        else { return nil }
        self.init(cents: sign * cents, method: method, reference: json["reference"]?.string, day: day)
    }
}
