/// What an order's price rests on besides its items. `price` is the whole calculation, in whole numbers.
package struct Pricing {
    /// It comes off the menu's cakes, and not off products or custom items.
    package var quantityDiscount: Percent?
    /// The discount that staff gave. It comes off what the discount for quantity has left.
    package var discount: Discount?
    package var deliveryCents = 0
    /// Nil if the fee is taxed as the items are.
    package var deliveryTaxRates: [TaxRate]?
    package var isTaxIncluded = false

    package init() {}

    /// What these terms were priced with.
    init(of terms: borrowing OrderTerms) {
        quantityDiscount = terms.quantityDiscount?.percent
        discount = terms.discount
        deliveryCents = terms.totals.deliveryCents
        deliveryTaxRates = terms.deliveryTaxRates
        isTaxIncluded = terms.totals.taxIncluded
    }

    /// Gives each item its share of the discounts, and returns the totals. Nil if the order book cannot hold them.
    package func price(_ items: inout [AgreedItem]) -> Totals? {
        guard items.reduce(0, { $0 + $1.totalCents }) <= Menu.largestTotalCents else { return nil }
        for index in items.indices { items[index].discountCents = 0 }
        if let quantityDiscount {
            Self.take(.percent(quantityDiscount), off: items.map { $0.flavor == nil ? 0 : $0.totalCents }, of: &items)
        }
        if let discount { Self.take(discount, off: items.map(\.discountedCents), of: &items) }
        return totals(of: items)
    }

    /// The totals of items that have their shares of the discounts. Nil if the order book cannot hold them.
    func totals(of items: [AgreedItem]) -> Totals? {
        var totals = Totals()
        for item in items {
            totals.itemsCents += item.totalCents
            totals.discountCents += item.discountCents
        }
        totals.deliveryCents = deliveryCents
        totals.taxIncluded = isTaxIncluded
        totals.taxes = taxes(on: bands(of: items))
        return totals.totalCents <= Menu.largestTotalCents ? totals : nil
    }

    /// `amounts` are what each item has for this discount to come off.
    private static func take(_ discount: Discount, off amounts: [Int], of items: inout [AgreedItem]) {
        let sum = amounts.reduce(0, +)
        let cents =
            switch discount {
            case .cents(let cents): min(cents, sum)
            case .percent(let percent): part(of: sum, percent.millionths, over: Percent.whole)
            }
        for (index, share) in share(cents, by: amounts).enumerated() { items[index].discountCents += share }
    }

    /// Gives each item's amount, and then the fee: whole if it has its own rates, and otherwise as a share for each item.
    func forEachTaxedAmount(of items: [AgreedItem], _ take: (_ cents: Int, _ rates: [TaxRate]) -> Void) {
        for index in items.indices { take(items[index].discountedCents, items[index].taxRates) }
        guard deliveryCents > 0 else { return }
        if let deliveryTaxRates { return take(deliveryCents, deliveryTaxRates) }
        for (index, share) in Self.share(deliveryCents, by: items.map(\.totalCents)).enumerated() {
            take(share, items[index].taxRates)
        }
    }

    /// What bears each set of taxes. The bands do not have their parts of the taxes yet.
    func bands(of items: [AgreedItem]) -> [TaxBand] {
        var bands: [TaxBand] = []
        forEachTaxedAmount(of: items) { cents, rates in
            if !rates.isEmpty { bands.add(cents, at: rates) }
        }
        return bands
    }

    /// Each tax is summed exactly over what bears it, and rounded once.
    private func taxes(on bands: [TaxBand]) -> [Totals.Tax] {
        var taxes: [Totals.Tax] = []
        for band in bands {
            for rate in band.rates where !taxes.contains(where: { $0.rate == rate }) {
                var sum = FractionSum()
                for bearer in bands where bearer.rates.contains(rate) {
                    sum.add(
                        bearer.cents * rate.percent.millionths, over: bearer.grossShare(isTaxIncluded: isTaxIncluded))
                }
                taxes.append(Totals.Tax(rate, cents: sum.rounded))
            }
        }
        return taxes
    }

    /// A fraction of an amount, with a half going up. The fraction must be from 0 to 1.
    static func part(of cents: Int, _ numerator: Int, over denominator: Int) -> Int {
        guard denominator > 0 else { return 0 }
        let (quotient, remainder) = denominator.dividingFullWidth(cents.multipliedFullWidth(by: numerator))
        return quotient + (2 * remainder >= denominator ? 1 : 0)
    }

    /// Divides an amount in proportion to the weights, or equally if they are all 0.
    ///
    /// The cents that rounding down leaves over go to the largest remainders, and of equal ones to the earlier.
    package static func share(_ cents: Int, by given: [Int]) -> [Int] {
        guard given.count > 1 else { return given.map { _ in cents } }
        let weights = given.contains { $0 > 0 } ? given : given.map { _ in 1 }
        let total = weights.reduce(0, +)
        let exact = weights.map { total.dividingFullWidth(cents.multipliedFullWidth(by: $0)) }
        var shares = exact.map(\.quotient)
        let byRemainder = exact.indices.sorted { (exact[$1].remainder, $0) < (exact[$0].remainder, $1) }
        for index in byRemainder.prefix(cents - shares.reduce(0, +)) { shares[index] += 1 }
        return shares
    }
}
