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
    init(of terms: OrderTerms) {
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
        if deliveryTaxRates != nil || items.contains(where: { !$0.taxRates.isEmpty }) {
            totals.taxes = taxes(on: taxedAmounts(of: items))
        }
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

    /// Each item's amount, and then the fee: whole if it has its own rates, and otherwise as a share for each item.
    func taxedAmounts(of items: [AgreedItem]) -> [(cents: Int, rates: [TaxRate])] {
        let amounts = items.map { (cents: $0.discountedCents, rates: $0.taxRates) }
        guard deliveryCents > 0 else { return amounts }
        if let deliveryTaxRates { return amounts + [(deliveryCents, deliveryTaxRates)] }
        return amounts + zip(Self.share(deliveryCents, by: items.map(\.totalCents)), items).map { ($0, $1.taxRates) }
    }

    /// Each tax is summed exactly over what bears it, and rounded once.
    private func taxes(on amounts: [(cents: Int, rates: [TaxRate])]) -> [Totals.Tax] {
        var sums: [(rate: TaxRate, sum: FractionSum)] = []
        for (cents, rates) in amounts {
            let included = isTaxIncluded ? rates.reduce(0) { $0 + $1.percent.millionths } : 0
            for rate in rates {
                let index = sums.firstIndex { $0.rate == rate } ?? sums.count
                if index == sums.count { sums.append((rate, FractionSum())) }
                sums[index].sum.add(cents * rate.percent.millionths, over: Percent.whole + included)
            }
        }
        return sums.map { Totals.Tax(name: $0.rate.name, percent: $0.rate.percent, taxCents: $0.sum.rounded) }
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
