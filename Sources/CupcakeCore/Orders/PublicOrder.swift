// The daemon's order becomes the public one here, and nowhere else.

extension Order {
    /// The order as callers are shown it. With no `progress` and no `money`, it is as it was confirmed.
    package init(_ agreed: OrderRevision, progress: OrderProgress = .new, money: OrderMoney = OrderMoney()) {
        self.init()
        number = agreed.number
        id = agreed.id
        placedAt = agreed.placedAt
        revision = agreed.revision
        quote = Quote(agreed.terms)
        customer = agreed.terms.customer
        type = agreed.terms.items.first { $0.flavor != nil }?.flavorIndex ?? 0
        specialRequestEnabled = agreed.terms.items.contains(where: \.hasSpecialRequest)
        isWalkIn = agreed.terms.isWalkIn
        status = progress.status
        isHeld = progress.mark == .held
        isHoldEnded = progress.mark == .holdEnded
        cards = money.cards
        payments = money.rows
        credits = money.credits.map(\.credit)
        isStaffOnly = agreed.terms.isStaffOnly || !payments.isEmpty
        isTotalFixed = isStaffOnly && !agreed.terms.isStaffOnly
        if let hold = quote.prepayment, status != .accepted || progress.mark != .none || paidCents >= hold.cents {
            quote.prepayment = nil
        }
        let left = money.credits.last?.left
        costCents = status == .cancelled ? progress.keptCents : left?.totalCents ?? totalCents
        balanceCents = costCents - paidCents - (progress.isSettled ? totalCents : 0)
        if !totals.taxes.isEmpty, costCents > 0 { taxedRates = costByRate(of: agreed, left: left).rows }
        if taxedRates.count > 1 {
            itemPercents = agreed.terms.items.map { $0.taxRates.map(\.percent) }
            deliveryPercents = agreed.terms.deliveryTaxRates?.map(\.percent)
        }
        if agreed.isErased || progress.isErased { self = withoutDetails() }
    }

    private func costByRate(of agreed: OrderRevision, left: Charges?) -> RateTotals {
        guard status == .cancelled else {
            let bands = left.map { [TaxBand](of: $0) } ?? agreed.bands
            return RateTotals(of: bands, isTaxIncluded: totals.taxIncluded, costCents: costCents)
        }
        var accounts = Accounts()
        let sale = Sale(of: agreed, accounts: &accounts)
        var rates = RateTotals()
        rates.add(sale.postings.part(cents: costCents, accounts: accounts), accounts: accounts)
        return rates
    }
}

extension Quote {
    package init(_ terms: OrderTerms) {
        self.init()
        items = terms.items.lendingMap { $0.shown }
        handover = terms.handover
        dueDate = terms.dueDate
        slot = terms.slot
        currency = terms.currency
        discount = terms.discount
        totals = terms.totals
        prepayment = terms.prepayment
        price = Price(of: terms.items, terms.totals)
        clashes = Allergens.clashes(of: terms.customer[.allergies], with: items)
    }
}

extension AgreedItem {
    /// The item as callers are shown it.
    var shown: OrderItem {
        OrderItem(
            flavor: flavor, product: product?.name,
            choices: product?.choices.map { OrderItem.Choice(option: $0.option, name: $0.name) } ?? [],
            message: product?.message, allergens: allergens, name: name, quantity: quantity,
            extraFrosting: frostingCents != nil, addSprinkles: sprinklesCents != nil, extras: extras.map(\.name),
            taxClass: taxClass, unitCents: unitCents, totalCents: totalCents, discountCents: discountCents)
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
