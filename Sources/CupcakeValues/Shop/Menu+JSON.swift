import JSON

extension Menu {
    package init?(json: JSON) {
        self.init()
        guard let currency = json["currency"]?.string, let cake = json["cakeCents"]?.int,
            let frosting = json["frostingCents"]?.int, let sprinkles = json["sprinklesCents"]?.int,
            let least = json["minQuantity"]?.int, let most = json["maxQuantity"]?.int, let list = json["flavors"]?.array
        else { return nil }
        self.currency = currency
        cakeCents = cake
        frostingCents = frosting
        sprinklesCents = sprinkles
        minQuantity = least
        maxQuantity = most
        flavors = list.map { Flavor(json: $0, usualCents: cake) }
        extras = (json["extras"]?.array ?? []).map { json in
            var extra = Extra(name: json["name"]?.string ?? "", cents: json["cents"]?.int ?? 0)
            extra.allergens = json.read("allergens") ?? []
            return extra
        }
        products = json["products"]?.array?.map(Product.init(json:)) ?? []
        boxSizes = json.read("boxSizes") ?? []
        frostingAllergens = json.read("frostingAllergens") ?? []
        sprinklesAllergens = json.read("sprinklesAllergens") ?? []
        quantityDiscounts =
            json["quantityDiscounts"]?.all { json in
                json.read("percent").map { QuantityDiscount(from: json["from"]?.int ?? 0, percent: $0) }
            } ?? []
    }

    package func writeMembers(to writer: inout JSONWriter) {
        writer.member("currency", currency)
        writer.member("cakeCents", cakeCents)
        writer.member("frostingCents", frostingCents)
        writer.member("sprinklesCents", sprinklesCents)
        writer.member("minQuantity", minQuantity)
        writer.member("maxQuantity", maxQuantity)
        writer.objects("flavors", flavors) { $1.writeMembers(to: &$0) }
        writer.objects("extras", extras) { writer, extra in
            writer.member("name", extra.name)
            writer.member("cents", extra.cents)
            writer.member("allergens", extra.allergens)
        }
        writer.objects("products", products) { $1.writeMembers(to: &$0) }
        writer.array("boxSizes", boxSizes) { $0.value($1) }
        writer.member("frostingAllergens", frostingAllergens)
        writer.member("sprinklesAllergens", sprinklesAllergens)
        writer.member("allergens", allergens)
        writer.objects("quantityDiscounts", quantityDiscounts) { writer, discount in
            writer.member("from", discount.from)
            writer.member("percent", discount.percent)
        }
    }
}

extension Menu.Flavor {
    fileprivate init(json: JSON, usualCents: Int) {
        self.init(
            Listing(json: json), cakeCents: json["cakeCents"]?.int ?? usualCents,
            surchargeCents: json["surchargeCents"]?.int ?? 0)
        color = json["color"]?.string
    }

    fileprivate func writeMembers(to writer: inout JSONWriter) {
        listing.writeMembers(to: &writer)
        writer.member("cakeCents", cakeCents)
        writer.member("surchargeCents", surchargeCents)
        writer.member("color", color)
    }
}

extension Menu.Season: JSONReadable {
    package static var expectation: String {
        #"its first and last day as MM-DD, such as {"from": "11-15", "until": "01-06"}"#
    }

    package init?(json: JSON) { self.init(from: json["from"]?.string ?? "", until: json["until"]?.string ?? "") }
}

extension ShopInfo {
    package init?(json: JSON) {
        self.init()
        guard let name = json["name"]?.string, let handovers: [Handover] = json.read("handovers"),
            let earliest: Day = json.read("earliestDay")
        else { return nil }
        self.name = name
        self.handovers = handovers
        earliestDay = earliest
        for (key, path) in Self.texts { self[keyPath: path] = json[key]?.string }
        for (key, path) in Self.lists { self[keyPath: path] = json.read(key) ?? [] }
        slotHandovers = json.read("slotHandovers") ?? []
        deliveryFeeCents = json["deliveryFeeCents"]?.int ?? 0
        taxIncluded = json["taxIncluded"]?.bool ?? false
        hasLimitedPlaces = json["limitedPlaces"]?.bool ?? false
        latestDay = json.read("latestDay")
        pausedUntil = json.read("pausedUntil")
        dailyCapacity = json["dailyCapacity"]?.int
        prepay = json["prepay"].map(PrepayRule.init(json:))
    }

    package func writeMembers(to writer: inout JSONWriter) {
        writer.member("name", name)
        for (key, path) in Self.texts { writer.member(key, self[keyPath: path]) }
        for (key, path) in Self.lists { writer.member(key, self[keyPath: path]) }
        writer.member("handovers", handovers.map(\.rawValue))
        writer.member("slotHandovers", slotHandovers.map(\.rawValue))
        writer.member("earliestDay", earliestDay)
        writer.member("latestDay", latestDay?.description)
        writer.member("pausedUntil", pausedUntil?.description)
        writer.member("dailyCapacity", dailyCapacity)
        writer.member("deliveryFeeCents", deliveryFeeCents)
        writer.member("taxIncluded", taxIncluded)
        writer.member("limitedPlaces", hasLimitedPlaces ? true : nil)
        if let prepay { writer.object("prepay", prepay.writeMembers) }
    }

    private static var texts: [(StaticString, WritableKeyPath<ShopInfo, String?>)] {
        [
            ("phone", \.phone), ("email", \.email), ("address", \.address), ("paymentNote", \.paymentNote),
            ("timeZone", \.timeZone), ("defaultCountry", \.defaultCountry), ("taxNumber", \.taxNumber),
            ("logo", \.logo), ("color", \.color), ("terms", \.terms), ("privacyNotice", \.privacyNotice),
            ("cards", \.cards),
        ]
    }

    private static var lists: [(StaticString, WritableKeyPath<ShopInfo, [String]>)] {
        [
            ("pages", \.pages), ("requiredContact", \.requiredContact), ("closedDays", \.closedDays),
            ("taxClasses", \.taxClasses), ("openDays", \.openDays),
        ]
    }
}
