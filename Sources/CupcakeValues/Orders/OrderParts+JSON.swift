import JSON

extension JSON {
    /// An amount that an order can have.
    package var cents: Int? { int.flatMap(UInt32.init(exactly:)).map(Int.init) }

    package func cents(_ key: StaticString) -> Int? { self[key]?.cents }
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
        writer.objects("taxes", taxes) { $1.writeMembers(to: &$0) }
    }
}

extension Totals.Tax {
    package init?(json: JSON) {
        guard let name = json["name"]?.string, let percent: Percent = json.read("percent"),
            let cents = json.cents("taxCents")
        else { return nil }
        self.init(name: name, percent: percent, taxCents: cents)
    }

    package func writeMembers(to writer: inout JSONWriter) {
        writer.member("name", name)
        writer.member("percent", percent)
        writer.member("taxCents", taxCents)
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
        guard let quantity = json["quantity"]?.int, (1...Menu.largestQuantity).contains(quantity),
            let unit = json.cents("unitCents"), let total = json.cents("totalCents"),
            let discount = json.cents("discountCents"), discount <= total
        else { return nil }
        self.init(
            flavor: json["flavor"]?.string, product: json["product"]?.string,
            choices: json["choices"].flatMap([Choice].init(byOption:)) ?? [], message: json["message"]?.string,
            allergens: json.read("allergens") ?? [], name: json["name"]?.string.flatMap { $0.isEmpty ? nil : $0 },
            quantity: quantity, extraFrosting: json["extraFrosting"]?.bool ?? false,
            addSprinkles: json["addSprinkles"]?.bool ?? false, extras: json.read("extras") ?? [],
            taxClass: json["taxClass"]?.string, unitCents: unit, totalCents: total, discountCents: discount)
    }

    package func writeMembers(to writer: inout JSONWriter) {
        writer.member("flavor", flavor)
        writer.member("product", product)
        if isCustom { writer.member("name", name ?? "") }
        if product != nil { writer.object("choices", choices.writeMembers) }
        writer.member("message", message)
        if !allergens.isEmpty { writer.member("allergens", allergens) }
        writer.member("quantity", quantity)
        writer.member("extraFrosting", extraFrosting)
        writer.member("addSprinkles", addSprinkles)
        writer.member("extras", extras)
        writer.member("taxClass", taxClass)
        writer.member("unitCents", unitCents)
        writer.member("totalCents", totalCents)
        writer.member("discountCents", discountCents)
    }
}

extension [OrderItem.Choice] {
    /// Reads an object such as `{"Size": "8 inch"}`.
    package init?(byOption json: JSON) {
        guard json.kind == .object else { return nil }
        self.init()
        for (key, value) in json.members where value.kind != .null {
            guard let option = key.string, let name = value.string else { return nil }
            append(OrderItem.Choice(option: option, name: name))
        }
    }

    package func writeMembers(to writer: inout JSONWriter) {
        for choice in self {
            writer.key(text: choice.option)
            writer.value(choice.name)
        }
    }
}

extension Payment {
    package init?(json: JSON, sign: Int = 1) {
        guard let cents = json["cents"]?.int, cents.magnitude <= Menu.largestTotalCents,
            let method = json["method"]?.string,
            let day: Day = json.read("day")
        else { return nil }
        self.init(cents: sign * cents, method: method, reference: json["reference"]?.string, day: day)
        isVoided = json["voided"]?.bool ?? false
        voids = json["voids"]?.int
        card = json.read("card")
    }
}
