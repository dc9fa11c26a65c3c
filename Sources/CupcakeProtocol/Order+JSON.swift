import CupcakeCore
import JSON

extension Order {
    /// Reads an order that the daemon wrote. Nothing is checked but that its numbers are usable.
    package init?(json: JSON) {
        self.init()
        guard let number = json["number"]?.int, let id = json["id"]?.string,
            let status = json["status"].flatMap(OrderStatus.init(json:)),
            let placedAt = json["placedAt"].flatMap(Timestamp.init(json:)),
            let dueDate = json["dueDate"].flatMap(Day.init(json:)), let type = json["type"]?.int,
            let flavor = json["flavor"]?.string, let quantity = json["quantity"]?.int,
            let currency = json["currency"]?.string, let price = json["price"].flatMap(Price.init(json:)),
            (1...Menu.largestQuantity).contains(quantity)
        else { return nil }
        (self.number, self.id, self.status, self.placedAt, self.dueDate) = (number, id, status, placedAt, dueDate)
        (self.type, self.flavor, self.quantity, self.currency, self.price) = (type, flavor, quantity, currency, price)
        specialRequestEnabled = json["specialRequestEnabled"]?.bool ?? false
        extraFrosting = json["extraFrosting"]?.bool ?? false
        addSprinkles = json["addSprinkles"]?.bool ?? false
        name = json["name"]?.string ?? ""
        streetAddress = json["streetAddress"]?.string ?? ""
        city = json["city"]?.string ?? ""
        zip = json["zip"]?.string ?? ""
        country = json["country"]?.string
        note = json["note"]?.string
        isErased = json["erased"]?.bool ?? false
    }

    /// The personal details come last, starting with `name`. Erasing them from a record relies on that.
    package func writeMembers(to writer: inout JSONWriter) {
        writer.member("number", number)
        writer.member("id", id)
        writer.member("status", status.rawValue)
        writer.member("placedAt", spelling: placedAt)
        writer.member("type", type)
        writer.member("quantity", quantity)
        writer.member("specialRequestEnabled", specialRequestEnabled)
        writer.member("extraFrosting", extraFrosting)
        writer.member("addSprinkles", addSprinkles)
        writeQuote(to: &writer)
        writer.member("name", name)
        writer.member("streetAddress", streetAddress)
        writer.member("city", city)
        writer.member("zip", zip)
        writer.member("country", country)
        writer.member("note", note)
        writer.member("erased", isErased ? true : nil)
    }

    package func writeQuote(to writer: inout JSONWriter) {
        writer.member("flavor", flavor)
        writer.member("dueDate", spelling: dueDate)
        writer.member("currency", currency)
        writer.member("totalCents", totalCents)
        writer.object("price") { [price] in
            $0.member("cakes", price.cakes)
            $0.member("flavor", price.flavor)
            $0.member("frosting", price.frosting)
            $0.member("sprinkles", price.sprinkles)
        }
    }
}

extension Price {
    package init?(json: JSON) {
        func cents(_ key: StaticString) -> Int? { json[key]?.int.flatMap(UInt32.init(exactly:)).map(Int.init) }
        guard let cakes = cents("cakes"), let flavor = cents("flavor"), let frosting = cents("frosting"),
            let sprinkles = cents("sprinkles"), cakes + flavor + frosting + sprinkles <= Menu.largestTotalCents
        else { return nil }
        self.init(cakes: cakes, flavor: flavor, frosting: frosting, sprinkles: sprinkles)
    }
}

extension DaySales {
    package init?(json: JSON) {
        guard let day = json["day"].flatMap(Day.init(json:)), let currency = json["currency"]?.string else {
            return nil
        }
        self.init(day: day, currency: currency)
        orders = json["orders"]?.int ?? 0
        cakes = json["cakes"]?.int ?? 0
        revenueCents = json["revenueCents"]?.int ?? 0
    }

    package func writeMembers(to writer: inout JSONWriter) {
        writer.member("day", spelling: day)
        writer.member("orders", orders)
        writer.member("cakes", cakes)
        writer.member("revenueCents", revenueCents)
        writer.member("currency", currency)
    }
}
