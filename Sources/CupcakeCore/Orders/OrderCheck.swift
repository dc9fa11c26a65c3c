/// Holds a form against the menu, the address rules and the shop's rules, and finds every fault in it.
package struct OrderCheck {
    package enum Purpose: Sendable {
        /// The address may be left out.
        case quote
        case order
        /// An order carried over from elsewhere, whose due date may be nearer than the rules allow, or past.
        case backdatedOrder
    }

    private let purpose: Purpose
    private var order = Order()
    private var faults: [FieldFault]

    /// The order that the form describes, priced. Without an `identity` it has no number and no id.
    package static func order(
        from form: OrderForm, for purpose: Purpose, in shop: Shop, at now: Moment,
        as identity: (number: Int, secret: Token)? = nil
    ) throws(Refusal) -> Order {
        var check = OrderCheck(purpose: purpose, faults: form.faults)
        check.cakes(of: form, in: shop)
        let rules = shop.rules
        check.address(of: form, rules: rules)
        check.dueDate(of: form, rules: rules, in: shop, at: now)
        guard check.faults.isEmpty else { throw Refusal(faults: check.faults) }
        check.order.placedAt = now.timestamp
        check.order.note = form.note
        if let (number, secret) = identity { (check.order.number, check.order.id) = (number, id(number, secret)) }
        return check.order
    }

    /// As `OrderReference` reads it: the number, a dash and the secret.
    private static func id(_ number: Int, _ secret: Token) -> String {
        var (length, limit) = (1, 10)
        while number >= limit { (length, limit) = (length + 1, limit * 10) }
        return String(unsafeUninitializedCapacity: length + 1 + Token.spelledLength) { [length] text in
            var rest = number.magnitude
            for place in (0..<length).reversed() {
                (text[place], rest) = (UInt8(ascii: "0") + UInt8(rest % 10), rest / 10)
            }
            text[length] = UInt8(ascii: "-")
            if let start = text.baseAddress { secret.spell(into: start + length + 1) }
            return length + 1 + Token.spelledLength
        }
    }

    /// A field that could not be read is not also reported as missing.
    private mutating func fault(_ field: OrderField, _ kind: FieldFault.Kind, _ message: String) {
        if !hasFault(field) { faults.append(FieldFault(field.rawValue, kind, message)) }
    }

    private func hasFault(_ field: OrderField) -> Bool { faults.contains { $0.field == field.rawValue } }

    private mutating func cakes(of form: OrderForm, in shop: Shop) {
        let menu = shop.menu
        let type = flavorIndex(of: form, in: shop)
        guard let quantity = form.quantity, quantity >= menu.minQuantity, quantity <= menu.maxQuantity else {
            let range = "a whole number from \(menu.minQuantity) to \(menu.maxQuantity)"
            return form.quantity == nil
                ? fault(.quantity, .required, "is required: \(range)")
                : fault(.quantity, .outOfRange, "must be \(range)")
        }
        order.quantity = quantity
        guard let type else { return }
        order.type = type
        order.flavor = menu.flavors[type].name
        order.specialRequestEnabled = form.hasSpecialRequest
        order.extraFrosting = form.hasFrosting
        order.addSprinkles = form.hasSprinkles
        order.currency = menu.currency
        order.price = menu.price(
            of: menu.flavors[type], quantity: quantity, frosting: form.hasFrosting, sprinkles: form.hasSprinkles)
    }

    private mutating func flavorIndex(of form: OrderForm, in shop: Shop) -> Int? {
        guard let choice = form.flavor else {
            fault(.type, .required, "is required: one of \(shop.menu.flavors.map(\.name).joined(separator: ", "))")
            return nil
        }
        do {
            let index = try shop.menu.index(of: choice, field: OrderField.type.rawValue)
            let name = shop.menu.flavors[index].name
            if form.flavorAgain?.means(index: index, name: name) == false {
                fault(.type, .disagreement, "is given twice with different flavors; send one")
            } else if shop.isSoldOut(name) {
                let others = shop.menu.flavors.map(\.name).filter { !shop.isSoldOut($0) }.joined(separator: ", ")
                fault(.type, .soldOut, "\(name) is sold out; " + (others.isEmpty ? "try again later" : "try \(others)"))
            }
            return index
        } catch {
            if !hasFault(.type) { faults.append(error) }
            return nil
        }
    }

    private mutating func address(of form: OrderForm, rules: ShopRules) {
        order.country = hasFault(.country) ? nil : form.country ?? rules.defaultCountry
        let region = order.country.flatMap(Region.init)
        if order.country != nil, region == nil { fault(.country, .unknownValue, Region.codeRule) }
        // With an unusable country nobody can say whether a zip or a city is needed.
        let isStrict = !hasFault(.country)
        order.name = text(form.name, .name, required: true)
        order.streetAddress = text(form.streetAddress, .streetAddress, required: true)
        order.city = text(form.city, .city, required: region?.needsCity ?? isStrict)
        order.zip = text(form.zip, .zip, required: region?.needsZip ?? isStrict || !rules.deliveryZones.isEmpty)
        guard !order.zip.isEmpty else { return }
        if let region {
            order.zip = order.zip.uppercased()
            if !region.accepts(zip: order.zip) { fault(.zip, .badFormat, region.zipRule) }
        }
        if !rules.delivers(to: order.zip) {
            let zones = rules.deliveryZones.prefix(20).joined(separator: ", ")
            fault(
                .zip, .outsideZone, "is outside the delivery area; the shop delivers to codes that start with \(zones)")
        }
    }

    private mutating func text(_ value: String?, _ field: OrderField, required: Bool) -> String {
        if value == nil, required, purpose != .quote { fault(field, .required, "is required and must not be blank") }
        return value ?? ""
    }

    private mutating func dueDate(of form: OrderForm, rules: ShopRules, in shop: Shop, at now: Moment) {
        let earliest = rules.earliestDay(at: now)
        let due = form.dueDate ?? earliest
        let quantity = order.quantity
        order.dueDate = due
        if let capacity = rules.dailyCapacity, quantity > capacity {
            return fault(.quantity, .overCapacity, "is more than the \(capacity) cakes that the shop bakes in a day")
        }
        func hasRoom(_ day: Day) -> Bool {
            rules.dailyCapacity.map { shop.orders.cakes(due: day) + quantity <= $0 } ?? true
        }
        var wayForward: String {
            var day = max(due, earliest)
            while rules.isClosed(on: day) || !hasRoom(day) { day = day + 1 }
            return "the next day with room is \(day)"
        }
        if due > ShopRules.lastDay || due.index < 0 {
            fault(.dueDate, due.index < 0 ? .tooEarly : .outOfRange, "must be from \(earliest) to \(ShopRules.lastDay)")
        } else if due < earliest, purpose != .backdatedOrder {
            fault(.dueDate, .tooEarly, "\(due) is too early; \(wayForward)")
        } else if rules.isClosed(on: due) {
            fault(.dueDate, .closed, "the shop is closed on \(due); \(wayForward)")
        } else if !hasRoom(due) {
            fault(.dueDate, .full, "\(due) has no room for \(quantity) more cakes; \(wayForward)")
        }
    }
}
