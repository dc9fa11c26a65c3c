/// Checks a form against the menu, the address rules and the schedule, finds every fault in it, and prices it.
///
/// An amended order goes through the same steps, but only those that its changes bear on.
package struct OrderCheck: ~Copyable {
    package enum Purpose: Sendable {
        /// The name, address and contact details may be left out.
        case quote
        case order
        /// An order carried over from elsewhere, whose due date may be nearer than the rules allow, or past.
        case backdatedOrder
    }

    /// The steps to take. A new order takes them all.
    struct Scope {
        var items = true
        var day = true
        var slot = true
        var handover = true
        var address = true
        /// The contact details that must be there if the shop requires them.
        var contact: [OrderField]?
        /// Whether the order's flavors, extras and tax rates keep their prices.
        var keepsPrices = false
    }

    private let purpose: Purpose
    private let shop: Shop
    private let rules: ShopRules
    private let itemCheck: ItemCheck
    private let now: Moment
    private let scope: Scope
    /// These two are of the order before an amendment.
    private let previous: Booking?
    private let previousCustomer: CustomerDetails?
    private var faults: Faults
    /// The terms of the zone of the order's address, if the address has been looked at.
    private var zone: DeliveryZone.Terms?

    /// The order that the form describes, priced. Without an `identity`, as in a quote, it has no number and no id.
    package static func order(
        from form: OrderForm, for purpose: Purpose, isOverride: Bool, identity: (number: Int, secret: Token)? = nil,
        in shop: Shop, at now: Moment, warnings: inout [Warning]
    )
        throws(Refusal) -> Order
    {
        var check = OrderCheck(
            purpose: purpose, shop: shop, rules: shop.rules, itemCheck: ItemCheck(of: form, in: shop), now: now,
            scope: Scope(), previous: nil, previousCustomer: nil,
            faults: Faults(form.faults, isOverride: isOverride))
        var order = Order()
        if let (number, secret) = identity {
            order.number = number
            order.identifier = .new(number: number, secret: secret)
        }
        order.placedAt = now.timestamp
        order.currency = check.itemCheck.stock.menu.currency
        try check.run(&order, from: form, warnings: &warnings)
        return exchange(&order, with: Order())
    }

    /// The order as the form has it, after the steps of the scope.
    static func amended(
        _ order: Order, to form: OrderForm, scope: Scope, isOverride: Bool, in shop: Shop, at now: Moment,
        warnings: inout [Warning]
    )
        throws(Refusal) -> Order
    {
        var check = OrderCheck(
            purpose: .order, shop: shop, rules: shop.rules,
            itemCheck: ItemCheck(of: form, in: shop, keeping: scope.keepsPrices ? order.items : []), now: now,
            scope: scope, previous: Booking(of: order), previousCustomer: order.customer,
            faults: Faults(form.faults, isOverride: isOverride))
        var amended = order
        try check.run(&amended, from: form, warnings: &warnings)
        return amended
    }

    private mutating func run(_ order: inout Order, from form: OrderForm, warnings: inout [Warning]) throws(Refusal) {
        if scope.items { checkItems(&order, from: form) }
        if scope.handover { checkHandover(&order, from: form) }
        order.customer = form.customer
        checkCustomer(&order)
        checkDayAndSlot(&order, from: form)
        itemCheck.checkOffer(of: order.items, from: form, on: order.dueDate, isNewDay: scope.day, faults: &faults)
        if order.items.count == form.itemCount { price(&order, from: form) }
        if !faults.warnings.isEmpty { warnings += faults.warnings }
        guard faults.all.isEmpty else { throw faults.refusal }
    }

    private mutating func checkItems(_ order: inout Order, from form: OrderForm) {
        order.items = itemCheck.items(from: form, faults: &faults)
        order.cakes = Cakes(summing: order.items)
        let menu = itemCheck.stock.menu
        if order.currency != menu.currency {
            faults.add(
                itemCheck.quantityField, .disagreement,
                "the shop's prices are now in \(menu.currency); cancel the order and place a new one")
        }
        guard itemCheck.isItemized, order.items.count == form.itemCount else { return }
        if order.quantity > Menu.largestQuantity {
            faults.add(OrderField.items, .outOfRange, "an order can have at most \(Menu.largestQuantity) cakes")
        } else if !(menu.minQuantity...menu.maxQuantity).contains(order.quantity),
            !scope.keepsPrices || order.quantity != previous?.cakes
        {
            faults.broke(
                OrderField.items, .outOfRange,
                "an order must have from \(menu.minQuantity) to \(menu.maxQuantity) cakes in all, and this has \(order.quantity)"
            )
        }
    }

    private mutating func checkHandover(_ order: inout Order, from form: OrderForm) {
        let offered = rules.delivery.offeredHandovers
        order.handover = form.handover ?? (form.customer.has(.streetAddress) ? .delivery : offered[0])
        guard !offered.contains(order.handover) else { return }
        let reason = form.handover == nil ? "an order with a street is a delivery, and " : ""
        faults.broke(
            OrderField.handover, .notOffered, "\(reason)the shop does not offer \(order.handover); choose \(offered[0])"
        )
    }

    private mutating func checkCustomer(_ order: inout Order) {
        let isComplete = purpose != .quote && !order.isErased
        if isComplete, !order.customer.has(.name) {
            faults.add(OrderField.name, .required, "is required and must not be blank")
        }
        if scope.address {
            zone = rules.delivery.check(&order.customer, for: order.handover, isRequired: isComplete, faults: &faults)
        }
        guard isComplete else { return }
        for field in rules.requiredContact where !order.customer.has(field) && scope.contact?.contains(field) != false {
            faults.broke(field, .required, "is required, so that the shop can reach you about the order")
        }
    }

    private mutating func checkDayAndSlot(_ order: inout Order, from form: OrderForm) {
        let openings = Openings(
            in: shop, for: order.handover, at: now, without: previous, includesPast: purpose == .backdatedOrder)
        if scope.day { order.dueDate = openings.check(day: form.dueDate, faults: &faults) }
        if scope.day || order.quantity > previous?.cakes ?? 0 {
            openings.checkRoom(
                for: order.quantity, on: order.dueDate, quantityField: itemCheck.quantityField, faults: &faults)
        }
        guard scope.slot else { return }
        let usual = form.cleared.contains(.slot) ? nil : previous?.slot
        order.slot = openings.check(slot: form.slot, usual: usual, on: order.dueDate, faults: &faults)
    }

    private mutating func price(_ order: inout Order, from form: OrderForm) {
        if scope.items {
            let reached = itemCheck.stock.menu.quantityDiscounts.last { $0.from <= order.quantity }?.percent
            if !scope.keepsPrices || order.quantity != previous?.cakes { order.quantityDiscount = reached }
        }
        var pricing = Pricing()
        pricing.discount = form.discount ?? order.quantityDiscount.map(Discount.percent)
        pricing.deliveryCents = order.totals.deliveryCents
        // The fee stays unless the order is now going somewhere else, or its holder is to pay today's prices.
        if scope.address, !scope.keepsPrices || isGoingElsewhere(order) {
            pricing.deliveryCents = order.handover == .pickup ? 0 : zone?.feeCents ?? rules.delivery.feeCents
            order.deliveryTaxRates = pricing.deliveryCents == 0 ? nil : rules.tax.deliveryRates
        }
        pricing.deliveryTaxRates = order.deliveryTaxRates
        pricing.isTaxIncluded =
            scope.keepsPrices && !order.totals.taxes.isEmpty ? order.totals.taxIncluded : rules.tax.isIncluded
        guard let totals = pricing.price(&order.items) else {
            let most = Currency(order.currency).display(Menu.largestTotalCents)
            return faults.add(
                itemCheck.quantityField, .outOfRange, "an order can cost at most \(most); split it into several")
        }
        order.discount = form.discount
        order.totals = totals
        order.price = Price(of: order.items, order.totals)
        order.balanceCents = order.totals.totalCents
        order.isStaffOnly = order.isStaffOnly || faults.isOverride || form.needsStaff
        if scope.items || scope.address { checkMinimum(order) }
    }

    private func isGoingElsewhere(_ order: Order) -> Bool {
        order.handover != previous?.handover || order.customer[.zip] != previousCustomer?[.zip]
            || order.country != previousCustomer?[.country]
    }

    private mutating func checkMinimum(_ order: Order) {
        guard order.handover == .delivery,
            let minimum = (zone ?? rules.delivery.terms(for: order.customer))?.minimumCents
        else { return }
        let missing = minimum - (order.totals.itemsCents - order.totals.discountCents)
        guard missing > 0 else { return }
        let currency = Currency(order.currency)
        let pickup = rules.delivery.offeredHandovers.contains(.pickup) ? ", or choose pickup" : ""
        faults.broke(
            OrderField.items, .belowMinimum,
            "delivery to that address needs an order of \(currency.display(minimum)) or more; add \(currency.display(missing))\(pickup)"
        )
    }
}
