/// All of an order that bears one set of taxes.
struct TaxBand: Sendable {
    let rates: [TaxRate]
    /// What it was priced at, which includes the taxes if the order's prices do.
    var cents = 0
    /// Its part of each tax, in the order of `rates`.
    var taxCents: [Int]

    init(rates: [TaxRate]) {
        self.rates = rates
        taxCents = rates.map { _ in 0 }
    }

    /// What `cents` is of its net, in millionths.
    func grossShare(isTaxIncluded: Bool) -> Int {
        isTaxIncluded ? rates.reduce(Percent.whole) { $0 + $1.percent.millionths } : Percent.whole
    }

    /// Several taxes that are each rounded up can come to more than a price of a cent or two that includes them.
    func netCents(isTaxIncluded: Bool) -> Int { isTaxIncluded ? max(0, cents - taxCents.reduce(0, +)) : cents }
}

extension [TaxBand] {
    /// An order's taxes are rounded once for the whole of it, so each is shared among the bands that bear it.
    init(of terms: OrderTerms) {
        self = terms.totals.taxes.isEmpty ? [] : Pricing(of: terms).bands(of: terms.items)
        for tax in terms.totals.taxes {
            let rate = tax.rate
            // Sharing takes several lists, and most orders have one band.
            if count == 1, let place = self[0].rates.firstIndex(of: rate) {
                self[0].taxCents[place] = tax.taxCents
                continue
            }
            let bearers = indices.compactMap { band in self[band].rates.firstIndex(of: rate).map { (band, $0) } }
            let weights = bearers.map { band, _ in
                self[band].cents * Percent.whole * 100 / self[band].grossShare(isTaxIncluded: terms.totals.taxIncluded)
            }
            for ((band, place), share) in zip(bearers, Pricing.share(tax.taxCents, by: weights)) {
                self[band].taxCents[place] = share
            }
        }
    }

    init(of charges: Charges) {
        self.init()
        for line in charges.lines where !line.taxes.isEmpty {
            let band = add(line.cents, at: line.taxes.map(\.rate))
            for (rate, tax) in line.taxes.enumerated() { self[band].taxCents[rate] += tax.taxCents }
        }
    }

    /// Returns the index of the band with these rates, which is made if there is none.
    @discardableResult
    mutating func add(_ cents: Int, at rates: [TaxRate]) -> Int {
        let index = indices.first { self[$0].rates == rates } ?? count
        if index == count { append(TaxBand(rates: rates)) }
        self[index].cents += cents
        return index
    }
}

extension Totals.Tax {
    var rate: TaxRate { TaxRate(name: name, percent: percent) }

    init(_ rate: TaxRate, cents: Int) { self.init(name: rate.name, percent: rate.percent, taxCents: cents) }
}
