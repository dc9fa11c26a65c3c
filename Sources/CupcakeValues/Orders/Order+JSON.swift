import JSON

/// An order as replies, exports and order files show it.
extension Order {
    /// Reads an order that a daemon wrote. It checks only that the numbers are usable.
    package init?(json: JSON) {
        guard let number = json["number"]?.int, let id = json["id"]?.string, let quote = Quote(json: json),
            let status: OrderStatus = json.read("status"), let placedAt: Timestamp = json.read("placedAt"),
            let revision = json["revision"]?.int, let balance = json["balanceCents"]?.int
        else { return nil }
        self.init()
        self.number = number
        self.id = id
        self.quote = quote
        self.status = status
        self.placedAt = placedAt
        self.revision = revision
        balanceCents = balance
        type = json["type"]?.int ?? 0
        specialRequestEnabled = json["specialRequestEnabled"]?.bool ?? false
        customer = CustomerDetails(json: json)
        isErased = json["erased"]?.bool ?? false
        isStaffOnly = json["staffOnly"]?.bool ?? false
        isHeld = json["held"]?.bool ?? false
        isWalkIn = json["walkIn"]?.bool ?? false
        isTooLateToChange = json["tooLateToChange"]?.bool ?? false
        isTotalFixed = json["totalFixed"]?.bool ?? false
        isHoldEnded = json["holdEnded"]?.bool ?? false
        cards = json.read("cards") ?? []
        payments = json["payments"]?.all { Payment(json: $0) } ?? []
        credits = json["credits"]?.all(Credit.init(json:)) ?? []
        costCents = json.cents("costCents") ?? (status == .cancelled ? 0 : totalCents)
        taxedRates = json["rates"]?.all(RateTotal.init(json:)) ?? []
        itemPercents = json.read("itemPercents") ?? []
        deliveryPercents = json.read("deliveryPercents")
    }

    package func writeMembers(to writer: inout JSONWriter) {
        writer.member("number", number)
        writer.member("id", id)
        writer.member("status", status.rawValue)
        writer.member("placedAt", placedAt)
        writer.member("type", type)
        writer.member("specialRequestEnabled", specialRequestEnabled)
        writer.member("extraFrosting", extraFrosting)
        writer.member("addSprinkles", addSprinkles)
        quote.writeMembers(to: &writer)
        customer.writeMembers(to: &writer)
        writer.member("erased", isErased ? true : nil)
        writer.member("revision", revision)
        writer.member("staffOnly", isStaffOnly ? true : nil)
        writer.member("held", isHeld ? true : nil)
        writer.member("walkIn", isWalkIn ? true : nil)
        writer.member("tooLateToChange", isTooLateToChange ? true : nil)
        writer.member("totalFixed", isTotalFixed ? true : nil)
        writer.member("awaitingPayment", isAwaitingPayment ? true : nil)
        writer.member("holdEnded", isHoldEnded ? true : nil)
        if !cards.isEmpty { writeCards(to: &writer) }
        writeMoney(to: &writer)
    }

    private func writeMoney(to writer: inout JSONWriter) {
        writer.member("creditedCents", creditedCents)
        writer.member("keptCents", keptCents > 0 ? keptCents : nil)
        writer.member("costCents", costCents)
        writer.member("paidCents", paidCents)
        writer.member("balanceCents", balanceCents)
        if !taxedRates.isEmpty { writer.objects("rates", taxedRates) { $1.writeMembers(to: &$0) } }
        if !itemPercents.isEmpty {
            writer.array("itemPercents", itemPercents) { writer, percents in
                writer.array { writer in
                    for percent in percents { writer.value(percent) }
                }
            }
        }
        if let deliveryPercents { writer.array("deliveryPercents", deliveryPercents) { $0.value($1) } }
        if !credits.isEmpty {
            writer.objects("credits", credits) { $1.writeMembers(to: &$0) }
            writer.object("creditable") { writer in
                writer.array("quantities", creditableQuantities) { $0.value($1) }
                writer.member("delivery", isDeliveryCreditable)
            }
        }
        guard !payments.isEmpty else { return }
        writer.objects("payments", payments) { writer, payment in
            writer.member("cents", payment.cents)
            writer.member("method", payment.method)
            writer.member("reference", payment.reference)
            writer.member("day", payment.day)
            writer.member("voided", payment.isVoided ? true : nil)
            writer.member("voids", payment.voids)
            writer.member("card", payment.card?.rawValue)
        }
    }
}

extension Quote {
    package init?(json: JSON) {
        guard let items = json["items"]?.all(OrderItem.init(json:)), !items.isEmpty,
            let handover: Handover = json.read("handover"), let dueDate: Day = json.read("dueDate"),
            let currency = json["currency"]?.string, let totals = json["totals"].flatMap(Totals.init(json:)),
            let price = Price(json: json)
        else { return nil }
        self.init()
        self.items = items
        self.handover = handover
        self.dueDate = dueDate
        self.currency = currency
        self.totals = totals
        self.price = price
        slot = json.read("slot")
        discount = json.read("discount")
        clashes = json["clashes"]?.all(Clash.init(json:)) ?? []
        prepayment = Prepayment(in: json)
    }

    package func writeMembers(to writer: inout JSONWriter) {
        writer.member("flavor", flavor)
        writer.member("quantity", quantity)
        writer.member("dueDate", dueDate)
        writer.member("currency", currency)
        price.writeMembers(to: &writer)
        writer.objects("items", items) { $1.writeMembers(to: &$0) }
        writer.object("totals", totals.writeMembers)
        if let discount { writer.object("discount", discount.writeMembers) }
        writer.member("handover", handover.rawValue)
        writer.member("slot", slot?.description)
        prepayment?.writeMembers(to: &writer)
        if !clashes.isEmpty { writer.objects("clashes", clashes) { $1.writeMembers(to: &$0) } }
    }
}
