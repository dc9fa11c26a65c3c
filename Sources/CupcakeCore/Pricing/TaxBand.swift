/// All of an order that bears one set of taxes.
struct TaxBand {
    let rates: [TaxRate]
    /// What it was priced at, which includes the taxes if the order's prices do.
    var cents = 0
    /// Its part of each tax, in the order of `rates`.
    var taxCents: [Int]

    init(rates: [TaxRate]) {
        self.rates = rates
        taxCents = rates.map { _ in 0 }
    }

    /// Several taxes that are each rounded up can come to more than a price of a cent or two that includes them.
    func netCents(isTaxIncluded: Bool) -> Int { isTaxIncluded ? max(0, cents - taxCents.reduce(0, +)) : cents }
}

extension [TaxBand] {
    /// An order's taxes are rounded once for the whole of it, so each is shared among the bands that bear it.
    init(of terms: OrderTerms) {
        self.init()
        guard !terms.totals.taxes.isEmpty else { return }
        for (cents, rates) in Pricing(of: terms).taxedAmounts(of: terms.items) where !rates.isEmpty {
            let band = place(of: rates)
            self[band].cents += cents
        }
        for tax in terms.totals.taxes {
            let bearers = indices.compactMap { band in self[band].rates.firstIndex(of: tax.rate).map { (band, $0) } }
            let weights = bearers.map { band, _ in
                let included = terms.totals.taxIncluded ? self[band].rates.reduce(0) { $0 + $1.percent.millionths } : 0
                return self[band].cents * Percent.whole * 100 / (Percent.whole + included)
            }
            for ((band, rate), share) in zip(bearers, Pricing.share(tax.taxCents, by: weights)) {
                self[band].taxCents[rate] = share
            }
        }
    }

    init(of charges: Charges) {
        self.init()
        for line in charges.lines where !line.taxes.isEmpty {
            let band = place(of: line.taxes.map(\.rate))
            self[band].cents += line.cents
            for (rate, tax) in line.taxes.enumerated() { self[band].taxCents[rate] += tax.taxCents }
        }
    }

    /// The index of the band with these rates, which is added if there is none.
    private mutating func place(of rates: [TaxRate]) -> Int {
        if let index = firstIndex(where: { $0.rates == rates }) { return index }
        append(TaxBand(rates: rates))
        return count - 1
    }
}

extension Totals.Tax {
    var rate: TaxRate { TaxRate(name: name, percent: percent) }

    init(_ rate: TaxRate, cents: Int) { self.init(name: rate.name, percent: rate.percent, taxCents: cents) }
}
