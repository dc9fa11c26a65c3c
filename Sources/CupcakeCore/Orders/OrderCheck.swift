/// Turns a form into terms: it checks the form against the menu, the address rules and the schedule, finds every fault
/// in it, and prices it.
///
/// An amended order goes through the same steps, but only those that its changes bear on.
struct OrderCheck: ~Copyable {
    /// The steps to take.
    struct Scope {
        /// For a new order.
        static let everything = Scope()

        var items = true
        var day = true
        var slot = true
        var handover = true
        var address = true
        /// The contact details that must be there if the shop requires them. Nil stands for all.
        var contact: [OrderField]?
    }

    private let form: OrderForm
    private let options: PlacingOptions
    private let shop: Shop
    private let now: Moment
    private let scope: Scope
    /// The terms before an amendment.
    private let previous: OrderTerms?
    /// A quote or a walk-in may leave the customer's details out.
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
        needsDetails = options.purpose != .quote && !options.isWalkIn
        self.options = options
        itemCheck = ItemCheck(of: form, in: shop, keeping: previous?.items ?? [])
        faults = Faults(form.faults, options: options)
        terms = previous ?? OrderTerms()
        if previous == nil { terms.currency = shop.stock.menu.currency }
    }

    private var rules: ShopRules { shop.rules }

    /// An item with a fault is left out of the terms.
    private var hasAllItems: Bool { terms.items.count == form.items?.count ?? 1 }

    mutating func run(warnings: inout [Warning]) throws(Refusal) -> OrderTerms {
        if scope.items { checkItems() }
        if options.isWalkIn {
            checkWalkIn()
            checkCustomer()
        } else {
            if scope.handover { checkHandover() }
            checkCustomer()
            checkDayAndSlot()
        }
        OfferCheck(shop: shop, itemCheck: itemCheck, terms: terms, previous: previous).run(on: form, faults: &faults)
        if hasAllItems { price() }
        warnings += faults.warnings
        guard faults.all.isEmpty else { throw faults.refusal }
        return terms
    }

    private mutating func checkItems() {
        terms.items = itemCheck.items(from: form, faults: &faults)
        let menu = itemCheck.stock.menu
        checkCurrency(for: itemCheck.quantityField)
        guard hasAllItems else { return }
        let (cakes, range) = (terms.cakeCount, menu.minQuantity...menu.maxQuantity)
        if terms.quantity > Menu.largestQuantity {
            faults.add(OrderField.items, .outOfRange, "an order can have at most \(Menu.largestQuantity) things")
        } else if cakes == 0 || cakes == previous?.cakeCount {
            return
        } else if !range.contains(cakes) {
            faults.addUnlessOverridden(
                itemCheck.quantityField, .outOfRange,
                "an order must have from \(menu.minQuantity) to \(menu.maxQuantity) cakes in all, and this has \(cakes)"
            )
        } else if let problem = itemCheck.stock.boxes.problem(with: cakes, within: range) {
            faults.addUnlessOverridden(itemCheck.quantityField, .outOfRange, problem)
        }
    }

    private mutating func checkWalkIn() {
        (terms.isWalkIn, terms.handover, terms.dueDate) = (true, .pickup, now.today)
        let isAtOdds: KeyValuePairs<OrderField, Bool> = [
            .handover: form.handover == .delivery, .dueDate: form.dueDate ?? now.today != now.today,
            .slot: form.slot != nil,
        ]
        for (field, isAtOdds) in isAtOdds where isAtOdds {
            faults.add(field, .disagreement, "does not fit a walk-in, which is handed over now; leave it out")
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
        let slowest = shop.stock.slowest(of: terms.items.compactMap(\.menuName))
        let openings = Openings(
            in: shop, for: terms.handover, at: now, waitingFor: slowest, without: previous.map(Booking.init),
            includesPast: options.purpose == .backdatedOrder)
        if scope.day {
            terms.dueDate = openings.check(day: form.dueDate, faults: &faults)
        } else if slowest?.leadDays ?? 0 > previousLeadDays {
            openings.checkNotice(for: terms.dueDate, faults: &faults)
        }
        let isNewDay = terms.dueDate != previous?.dueDate
        if options.isByCustomer, isNewDay || terms.quantity > previous?.quantity ?? 0 {
            openings.checkCustomerMayBook(isNewDay ? terms.dueDate : nil, faults: &faults)
        }
        if terms.cakeCount > 0, isNewDay || terms.cakeCount > previous?.cakeCount ?? 0 {
            openings.checkRoom(
                for: terms.cakeCount, on: terms.dueDate, quantityField: itemCheck.quantityField, faults: &faults)
        }
        guard scope.slot else { return }
        let usual = form.cleared.contains(.slot) ? nil : previous?.slot
        terms.slot = openings.check(slot: form.slot, usual: usual, on: terms.dueDate, faults: &faults)
    }

    private var previousLeadDays: Int {
        shop.stock.slowest(of: previous?.items.compactMap(\.menuName) ?? [])?.leadDays ?? 0
    }

    /// An amendment reprices only what it changes.
    private mutating func price() {
        let isRediscounted = scope.items || form.discount != terms.discount
        if isRediscounted { terms.quantityDiscount = quantityDiscount }
        terms.discount = form.discount
        if scope.address, isGoingElsewhere { priceDelivery() }
        var pricing = Pricing(of: terms)
        if terms.totals.taxes.isEmpty { pricing.isTaxIncluded = rules.tax.isIncluded }
        guard let totals = isRediscounted ? pricing.price(&terms.items) : pricing.totals(of: terms.items) else {
            let most = Currency(terms.currency).display(Menu.largestTotalCents)
            return faults.add(
                itemCheck.quantityField, .outOfRange, "an order can cost at most \(most); split it into several")
        }
        terms.totals = totals
        terms.isStaffOnly = terms.isStaffOnly || faults.isOverride || form.hasOwnPrices
        if scope.items || scope.address, isInMenuCurrency { checkMinimum() }
    }

    /// An order keeps its discount while it has enough cakes for that, unless more cakes reach a better one.
    private var quantityDiscount: Menu.QuantityDiscount? {
        let offered = itemCheck.stock.menu.quantityDiscounts
        let quantity = terms.cakeCount
        let reached = offered.last { $0.from <= quantity }
        guard let previous else { return reached }
        let newlyReached = reached.flatMap { $0.from > previous.cakeCount ? $0 : nil }
        guard var kept = previous.quantityDiscount else {
            // In format 2, staff's discount took the place of this one.
            return previous.discount != nil && form.discount == nil ? reached : newlyReached
        }
        if kept.from == 0 {
            kept = offered.first { $0.percent == kept.percent && $0.from <= previous.quantity } ?? kept
        }
        guard kept.from <= quantity else { return reached }
        return newlyReached.flatMap { $0.percent.millionths > kept.percent.millionths ? $0 : nil } ?? kept
    }

    private var isGoingElsewhere: Bool {
        guard let previous, previous.handover == terms.handover else { return true }
        return terms.handover == .delivery && zone?.number != rules.delivery.terms(for: previous.customer)?.number
    }

    private mutating func priceDelivery() {
        let fee = terms.handover == .pickup ? 0 : zone?.feeCents ?? rules.delivery.feeCents
        if fee > 0 { checkCurrency(for: terms.handover == previous?.handover ? .zip : .handover) }
        terms.totals.deliveryCents = fee
        terms.deliveryTaxRates = fee == 0 ? nil : rules.tax.deliveryRates
    }

    private var isInMenuCurrency: Bool { terms.currency == itemCheck.stock.menu.currency }

    private mutating func checkCurrency(for field: OrderField) {
        guard !isInMenuCurrency else { return }
        let currency = itemCheck.stock.menu.currency
        faults.add(
            field, .disagreement, "the shop's prices are now in \(currency); cancel the order and place a new one")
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
