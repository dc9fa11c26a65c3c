import JSON

/// An order as a `placed` or `amended` record holds it. The reply has a writer of its own, so either can change alone.
///
/// An order that `fitsFlatMembers` is written as version 1.0 wrote it, however it was sent. Any other also has its
/// items, with the prices and rates that an amendment needs.
extension Order {
    /// Whether its flat members say all that there is to say about its items, its handover and its price.
    var fitsFlatMembers: Bool {
        guard items.count == 1, items[0].flavor != nil, items[0].extras.isEmpty, items[0].taxRates.isEmpty else {
            return false
        }
        return handover == .delivery && slot == nil && revision == 1 && !isStaffOnly && quantityDiscount == nil
            && deliveryTaxRates == nil && totals.deliveryCents == 0 && !totals.taxIncluded
    }

    /// Replay needs no customer's details, and is faster `withDetails: false`.
    init?(stored json: JSON, withDetails: Bool) {
        self.init(contentOf: json, readItem: OrderItem.init(stored:))
        guard OrderBook.canHold(self) else { return nil }
        if withDetails { customer = CustomerDetails(json: json) }
        guard json["items"] != nil else { return }
        quantityDiscount = json.read("quantityDiscount")
        deliveryTaxRates = json["deliveryTaxRates"]?.all(TaxRate.init(json:))
    }

    func writeStoredMembers(to writer: inout JSONWriter) {
        writer.member("number", number)
        writer.member("id", identifier)
        writer.member("status", OrderStatus.accepted.rawValue)
        writer.member("placedAt", placedAt)
        cakes.writeMembers(to: &writer)
        writer.member("dueDate", dueDate)
        writer.member("currency", currency)
        price.writeMembers(to: &writer)
        if !fitsFlatMembers { writeItemizedMembers(to: &writer) }
        if isErased { writer.member("erased", true) } else { customer.writeMembers(to: &writer) }
    }

    private func writeItemizedMembers(to writer: inout JSONWriter) {
        writer.objects("items", items) { $1.writeStoredMembers(to: &$0) }
        writer.object("totals", totals.writeMembers)
        writer.member("handover", handover.rawValue)
        writer.member("slot", slot?.description)
        writer.member("revision", revision)
        if let discount { writer.object("discount", discount.writeMembers) }
        writer.member("staffOnly", isStaffOnly ? true : nil)
        writer.member("quantityDiscount", quantityDiscount)
        if let deliveryTaxRates { writer.objects("deliveryTaxRates", deliveryTaxRates) { $1.writeMembers(to: &$0) } }
    }
}

extension OrderItem {
    fileprivate init?(stored json: JSON) {
        self.init(json: json)
        guard let stored = json["prices"], let cake = stored.cents("cake") else { return nil }
        type = json["type"]?.int ?? 0
        hasSpecialRequest = json["specialRequestEnabled"]?.bool ?? false
        prices.cake = cake
        prices.frosting = stored.cents("frosting") ?? 0
        prices.sprinkles = stored.cents("sprinkles") ?? 0
        prices.surcharge = stored.cents("surcharge") ?? 0
        prices.extras = stored["extras"]?.all { $0.int.flatMap(UInt32.init(exactly:)).map(Int.init) } ?? []
        taxRates = json["taxRates"]?.all(TaxRate.init(json:)) ?? []
        guard prices.extras.count == extras.count, extras.count <= ItemForm.mostExtras,
            taxRates.count <= TaxRules.mostRatesInClass
        else { return nil }
    }

    fileprivate func writeStoredMembers(to writer: inout JSONWriter) {
        writeMembers(to: &writer)
        writer.member("type", type)
        writer.member("specialRequestEnabled", hasSpecialRequest ? true : nil)
        writer.object("prices") { writer in
            writer.member("cake", prices.cake)
            writer.member("frosting", extraFrosting ? prices.frosting : nil)
            writer.member("sprinkles", addSprinkles ? prices.sprinkles : nil)
            writer.member("surcharge", prices.surcharge > 0 ? prices.surcharge : nil)
            if !extras.isEmpty { writer.array("extras", prices.extras) { $0.value($1) } }
        }
        if !taxRates.isEmpty { writer.objects("taxRates", taxRates) { $1.writeMembers(to: &$0) } }
    }
}
