/// Turns a form into terms: it checks the form against the menu, the address rules and the schedule, finds every fault
/// in it, and prices it.
///
/// An amended order goes through the same steps, but only those that its changes bear on.
struct OrderCheck {
    /// The steps to take.
    struct Scope {
        /// For a new order: every step, at today's prices.
        static let everything = Scope()

        var items = true
        var day = true
        var slot = true
        var handover = true
        var address = true
        /// The contact details that must be there if the shop requires them. Nil stands for all.
        var contact: [OrderField]?
        /// Whether the flavors and extras that the order had keep their prices and their tax rates.
        var keepsPrices = false
    }

    private let form: OrderForm
    private let purpose: PlacingOptions.Purpose
    private let shop: Shop
    private let now: Moment
    private let scope: Scope
    /// The terms before an amendment.
    private let previous: OrderTerms?
    /// A quote may leave the customer's details out, and an erased order has none.
    private let needsDetails: Bool
    private let itemCheck: ItemCheck
    private var terms: OrderTerms
    private var faults: Faults
    /// The fee and the minimum for the order's address, if the address has been looked at.
    private var zone: DeliveryZone.Terms?

    /// For an amendment, `latest` is the present revision, and the form is that revision with the changes.
    init(
        _ form: OrderForm, options: PlacingOptions, amending latest: OrderRevision? = nil, scope: Scope = .everything,
        in shop: Shop, at now: Moment
    ) {
        self.form = form
        self.shop = shop
        self.now = now
        self.scope = scope
        previous = latest?.terms
        needsDetails = options.purpose != .quote && latest?.isErased != true
        purpose = options.purpose
        itemCheck = ItemCheck(of: form, in: shop, keeping: scope.keepsPrices ? previous?.items ?? [] : [])
        faults = Faults(form.faults, isOverride: options.isOverride)
        terms = previous ?? OrderTerms()
        if previous == nil { terms.currency = shop.stock.menu.currency }
    }

    private var rules: ShopRules { shop.rules }

    /// An item with a fault is left out of the terms.
    private var hasAllItems: Bool { terms.items.count == form.items?.count ?? 1 }

    mutating func run(warnings: inout [Warning]) throws(Refusal) -> OrderTerms {
        if scope.items { checkItems() }
        if scope.handover { checkHandover() }
        checkCustomer()
        checkDayAndSlot()
        itemCheck.checkOffer(of: terms.items, from: form, on: terms.dueDate, isNewDay: scope.day, faults: &faults)
        if hasAllItems { price() }
        warnings += faults.warnings
        guard faults.all.isEmpty else { throw faults.refusal }
        return terms
    }

    private mutating func checkItems() {
        terms.items = itemCheck.items(from: form, faults: &faults)
        let menu = itemCheck.stock.menu
        if terms.currency != menu.currency {
            faults.add(
                itemCheck.quantityField, .disagreement,
                "the shop's prices are now in \(menu.currency); cancel the order and place a new one")
        }
        guard itemCheck.isItemized, hasAllItems else { return }
        if terms.quantity > Menu.largestQuantity {
            faults.add(OrderField.items, .outOfRange, "an order can have at most \(Menu.largestQuantity) cakes")
        } else if !(menu.minQuantity...menu.maxQuantity).contains(terms.quantity),
            !scope.keepsPrices || terms.quantity != previous?.quantity
        {
            faults.addUnlessOverridden(
                OrderField.items, .outOfRange,
                "an order must have from \(menu.minQuantity) to \(menu.maxQuantity) cakes in all, and this has \(terms.quantity)"
            )
        }
    }

    private mutating func checkHandover() {
        let offered = rules.delivery.offeredHandovers
        terms.handover = form.handover ?? (form.customer.has(.streetAddress) ? .delivery : offered[0])
        guard !offered.contains(terms.handover) else { return }
        let reason = form.handover == nil ? "an order with a street is a delivery, and " : ""
        faults.addUnlessOverridden(
            OrderField.handover, .notOffered, "\(reason)the shop does not offer \(terms.handover); choose \(offered[0])"
        )
    }

    private mutating func checkCustomer() {
        terms.customer = form.customer
        if needsDetails, !terms.customer.has(.name) {
            faults.add(OrderField.name, .required, "is required and must not be blank")
        }
        if scope.address {
            zone = rules.delivery.check(&terms.customer, for: terms.handover, isRequired: needsDetails, faults: &faults)
        }
        guard needsDetails else { return }
        for field in rules.requiredContact where !terms.customer.has(field) && scope.contact?.contains(field) != false {
            faults.addUnlessOverridden(field, .required, "is required, so that the shop can reach you about the order")
        }
    }

    private mutating func checkDayAndSlot() {
        let openings = Openings(
            in: shop, for: terms.handover, at: now, without: previous.map(Booking.init),
            includesPast: purpose == .backdatedOrder)
        if scope.day { terms.dueDate = openings.check(day: form.dueDate, faults: &faults) }
        if scope.day || terms.quantity > previous?.quantity ?? 0 {
            openings.checkRoom(
                for: terms.quantity, on: terms.dueDate, quantityField: itemCheck.quantityField, faults: &faults)
        }
        guard scope.slot else { return }
        let usual = form.cleared.contains(.slot) ? nil : previous?.slot
        terms.slot = openings.check(slot: form.slot, usual: usual, on: terms.dueDate, faults: &faults)
    }

    private mutating func price() {
        if scope.items {
            let reached = itemCheck.stock.menu.quantityDiscounts.last { $0.from <= terms.quantity }?.percent
            if !scope.keepsPrices || terms.quantity != previous?.quantity { terms.quantityDiscount = reached }
        }
        var pricing = Pricing()
        pricing.discount = form.discount ?? terms.quantityDiscount.map(Discount.percent)
        pricing.deliveryCents = terms.totals.deliveryCents
        // The fee stays unless the order is now going somewhere else, or a customer is to pay today's prices.
        if scope.address, !scope.keepsPrices || isGoingElsewhere {
            pricing.deliveryCents = terms.handover == .pickup ? 0 : zone?.feeCents ?? rules.delivery.feeCents
            terms.deliveryTaxRates = pricing.deliveryCents == 0 ? nil : rules.tax.deliveryRates
        }
        pricing.deliveryTaxRates = terms.deliveryTaxRates
        pricing.isTaxIncluded =
            scope.keepsPrices && !terms.totals.taxes.isEmpty ? terms.totals.taxIncluded : rules.tax.isIncluded
        guard let totals = pricing.price(&terms.items) else {
            let most = Currency(terms.currency).display(Menu.largestTotalCents)
            return faults.add(
                itemCheck.quantityField, .outOfRange, "an order can cost at most \(most); split it into several")
        }
        terms.discount = form.discount
        terms.totals = totals
        terms.isStaffOnly = terms.isStaffOnly || faults.isOverride || form.needsStaff
        if scope.items || scope.address { checkMinimum() }
    }

    private var isGoingElsewhere: Bool {
        terms.handover != previous?.handover || terms.customer[.zip] != previous?.customer[.zip]
            || terms.customer[.country] != previous?.customer[.country]
    }

    private mutating func checkMinimum() {
        guard terms.handover == .delivery,
            let minimum = (zone ?? rules.delivery.terms(for: terms.customer))?.minimumCents
        else { return }
        let missing = minimum - (terms.totals.itemsCents - terms.totals.discountCents)
        guard missing > 0 else { return }
        let currency = Currency(terms.currency)
        let pickup = rules.delivery.offeredHandovers.contains(.pickup) ? ", or choose pickup" : ""
        faults.addUnlessOverridden(
            OrderField.items, .belowMinimum,
            "delivery to that address needs an order of \(currency.display(minimum)) or more; add \(currency.display(missing))\(pickup)"
        )
    }
}
