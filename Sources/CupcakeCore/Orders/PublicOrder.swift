// The daemon's order becomes the public one here, and nowhere else.

extension Order {
    /// The order as callers are shown it. With no `progress` and no payments, it is as it was confirmed.
    package init(_ agreed: OrderRevision, progress: OrderProgress = .new, payments: [Payment] = []) {
        self.init()
        number = agreed.number
        id = agreed.id
        placedAt = agreed.placedAt
        revision = agreed.revision
        quote = Quote(agreed.terms)
        customer = agreed.terms.customer
        type = agreed.terms.items.first { $0.flavor != nil }?.flavorIndex ?? 0
        specialRequestEnabled = agreed.terms.items.contains(where: \.hasSpecialRequest)
        status = progress.status
        isHeld = progress.isHeld
        isStaffOnly = agreed.terms.isStaffOnly || !payments.isEmpty
        self.payments = payments
        balanceCents = progress.balance(totalCents: totalCents, paidCents: paidCents)
        if agreed.isErased || progress.isErased { self = withoutDetails() }
    }
}

extension Quote {
    package init(_ terms: OrderTerms) {
        self.init()
        items = terms.items.map(OrderItem.init)
        handover = terms.handover
        dueDate = terms.dueDate
        slot = terms.slot
        currency = terms.currency
        discount = terms.discount
        totals = terms.totals
        price = Price(of: terms.items, terms.totals)
    }
}

extension OrderItem {
    init(_ agreed: AgreedItem) {
        self.init()
        flavor = agreed.flavor
        name = agreed.name
        taxClass = agreed.taxClass
        quantity = agreed.quantity
        extraFrosting = agreed.frostingCents != nil
        addSprinkles = agreed.sprinklesCents != nil
        extras = agreed.extras.map(\.name)
        unitCents = agreed.unitCents
        totalCents = agreed.totalCents
        discountCents = agreed.discountCents
    }
}

extension Price {
    /// The four parts always add up to the total. With a discount, a fee or added tax, `cakes` is the whole of it.
    init(of items: [AgreedItem], _ totals: Totals) {
        let parted = totals.discountCents == 0 && totals.totalCents == totals.itemsCents ? items : []
        let surcharges = parted.reduce(0) { $0 + $1.surchargeCents }
        let frosting = parted.reduce(0) { $0 + $1.quantity * ($1.frostingCents ?? 0) }
        let sprinkles = parted.reduce(0) { $0 + $1.quantity * ($1.sprinklesCents ?? 0) }
        self.init(
            cakes: totals.totalCents - surcharges - frosting - sprinkles, flavor: surcharges, frosting: frosting,
            sprinkles: sprinkles)
    }
}
