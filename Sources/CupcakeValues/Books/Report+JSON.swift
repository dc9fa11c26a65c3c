import JSON

extension Report {
    package init?(json: JSON) {
        self.init()
        guard let days = json["days"]?.all(DaySales.init(json:)), let flavors = json["flavors"]?.all(Self.flavor),
            let taxes = json["taxes"]?.all(Self.tax), let payments = json["payments"]?.all(Self.payments)
        else { return nil }
        self.days = days
        self.flavors = flavors
        self.taxes = taxes
        self.payments = payments
        totals = json["totals"]?.all(Total.init(json:)) ?? []
    }

    package func writeMembers(to writer: inout JSONWriter) {
        writer.objects("days", days) { $1.writeMembers(to: &$0) }
        writer.objects("flavors", flavors) { writer, row in
            writer.member("flavor", row.flavor)
            writer.member("orders", row.orders)
            writer.member("cakes", row.cakes)
            writer.member("revenueCents", row.revenueCents)
            writer.member("currency", row.currency)
        }
        writer.objects("taxes", taxes) { writer, row in
            writer.member("name", row.name)
            writer.member("percent", row.percent)
            writer.member("netCents", row.netCents)
            writer.member("taxCents", row.taxCents)
            writer.member("currency", row.currency)
        }
        writer.objects("payments", payments) { writer, row in
            writer.member("day", row.day)
            writer.member("method", row.method)
            writer.member("cents", row.cents)
            writer.member("currency", row.currency)
        }
        writer.objects("totals", totals) { $1.writeMembers(to: &$0) }
    }

    private static func flavor(in json: JSON) -> Flavor? {
        guard let name = json["flavor"]?.string, let currency = json["currency"]?.string else { return nil }
        var row = Flavor()
        row.flavor = name
        row.currency = currency
        row.orders = json["orders"]?.int ?? 0
        row.cakes = json["cakes"]?.int ?? 0
        row.revenueCents = json["revenueCents"]?.int ?? 0
        return row
    }

    private static func tax(in json: JSON) -> Tax? {
        guard let name = json["name"]?.string, let percent: Percent = json.read("percent"),
            let currency = json["currency"]?.string, let cents = json["taxCents"]?.int
        else { return nil }
        return Tax(
            name: name, percent: percent, currency: currency, taxCents: cents, netCents: json["netCents"]?.int ?? 0)
    }

    private static func payments(in json: JSON) -> Payments? {
        guard let day: Day = json.read("day"), let method = json["method"]?.string,
            let currency = json["currency"]?.string,
            let cents = json["cents"]?.int
        else { return nil }
        return Payments(day: day, method: method, currency: currency, cents: cents)
    }
}

extension DaySales {
    package init?(json: JSON) {
        guard let day: Day = json.read("day"), let currency = json["currency"]?.string else { return nil }
        self.init(day: day, currency: currency)
        orders = json["orders"]?.int ?? 0
        cakes = json["cakes"]?.int ?? 0
        revenueCents = json["revenueCents"]?.int ?? 0
        discountCents = json["discountCents"]?.int ?? 0
        deliveryCents = json["deliveryCents"]?.int ?? 0
        taxCents = json["taxCents"]?.int ?? 0
        untaxedCents = json["untaxedCents"]?.int ?? 0
    }

    package func writeMembers(to writer: inout JSONWriter) {
        writer.member("day", day)
        writer.member("orders", orders)
        writer.member("cakes", cakes)
        writer.member("revenueCents", revenueCents)
        writer.member("currency", currency)
        writer.member("discountCents", discountCents)
        writer.member("deliveryCents", deliveryCents)
        writer.member("taxCents", taxCents)
        writer.member("untaxedCents", untaxedCents)
    }
}
