/// What an order's price rests on besides its items. `price` is the whole calculation, in whole numbers.
package struct Pricing {
    package var discount: Discount?
    package var deliveryCents = 0
    /// Nil if the fee is taxed as the items are.
    package var deliveryTaxRates: [TaxRate]?
    package var isTaxIncluded = false

    package init() {}

    /// Gives each item its share of the discount, and returns the totals. Nil if they are more than the order book can hold.
    package func price(_ items: inout [AgreedItem]) -> Totals? {
        var totals = Totals()
        for index in items.indices {
            items[index].discountCents = 0
            totals.itemsCents += items[index].totalCents
        }
        guard totals.itemsCents <= Menu.largestTotalCents else { return nil }
        totals.discountCents = discountCents(of: totals.itemsCents)
        totals.deliveryCents = deliveryCents
        totals.taxIncluded = isTaxIncluded
        if totals.discountCents > 0 {
            let shares = Self.share(totals.discountCents, by: items.map(\.totalCents))
            for index in items.indices { items[index].discountCents = shares[index] }
        }
        if deliveryTaxRates != nil || items.contains(where: { !$0.taxRates.isEmpty }) {
            totals.taxes = taxes(on: taxedAmounts(of: items))
        }
        return totals.totalCents <= Menu.largestTotalCents ? totals : nil
    }

    private func discountCents(of itemsCents: Int) -> Int {
        switch discount {
        case nil: 0
        case .cents(let cents): min(cents, itemsCents)
        case .percent(let percent): (itemsCents * percent.millionths + Percent.whole / 2) / Percent.whole
        }
    }

    private func taxedAmounts(of items: [AgreedItem]) -> [(cents: Int, rates: [TaxRate])] {
        let amounts = items.map { (cents: $0.totalCents - $0.discountCents, rates: $0.taxRates) }
        guard deliveryCents > 0 else { return amounts }
        if let deliveryTaxRates { return amounts + [(deliveryCents, deliveryTaxRates)] }
        let shares = Self.share(deliveryCents, by: items.map(\.totalCents))
        return zip(amounts, shares).map { ($0.cents + $1, $0.rates) }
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

    /// Divides an amount in proportion to the weights, or equally if they are all 0.
    ///
    /// The cents that rounding down leaves over go to the largest remainders, and of equal ones to the earlier.
    package static func share(_ cents: Int, by given: [Int]) -> [Int] {
        let weights = given.contains { $0 > 0 } ? given : given.map { _ in 1 }
        let total = weights.reduce(0, +)
        let exact = weights.map { total.dividingFullWidth(cents.multipliedFullWidth(by: $0)) }
        var shares = exact.map(\.quotient)
        let byRemainder = exact.indices.sorted { (exact[$1].remainder, $0) < (exact[$0].remainder, $1) }
        for index in byRemainder.prefix(cents - shares.reduce(0, +)) { shares[index] += 1 }
        return shares
    }
}
