/// Adds up sales by their rates of tax.
struct RateTotals {
    private var taxed: [RateTotal] = []
    private var revenueCents = 0

    init() {}

    init(of bands: [TaxBand], isTaxIncluded: Bool, costCents: Int) {
        revenueCents = costCents
        for band in bands {
            add(band.netCents(isTaxIncluded: isTaxIncluded), to: .net(band.rates))
            for (rate, cents) in zip(band.rates, band.taxCents) { add(cents, to: .tax(rate)) }
        }
    }

    /// By name and rate, and then what bears no tax. Rows that are all zero are left out.
    var rows: [RateTotal] {
        var rows = taxed.filter { $0.netCents != 0 || $0.taxCents != 0 || $0.grossCents != 0 }
        rows.sort { ($0.name ?? "", $0.percent.millionths) < ($1.name ?? "", $1.percent.millionths) }
        let untaxedCents = taxed.reduce(revenueCents) { $0 - $1.grossCents }
        if untaxedCents != 0 { rows.append(RateTotal(untaxedCents: untaxedCents)) }
        return rows
    }

    mutating func add(_ postings: [Posting], accounts: Accounts, sign: Int = 1) {
        for posting in postings { add(sign * posting.cents, to: accounts[posting.account].kind) }
    }

    mutating func add(_ cents: Int, to kind: Account.Kind) {
        switch kind {
        case .sales:
            revenueCents += cents
        case .tax(let rate):
            let row = row(of: rate)
            taxed[row].taxCents += cents
            taxed[row].grossCents += cents
        case .net(let rates):
            for (place, rate) in rates.enumerated() {
                let row = row(of: rate)
                taxed[row].netCents += cents
                if place == 0 { taxed[row].grossCents += cents }
            }
        case .discounts, .delivery, .flavor, .credited, .payments:
            break
        }
    }

    private mutating func row(of rate: TaxRate) -> Int {
        if let index = taxed.firstIndex(where: { $0.percent == rate.percent && $0.name == rate.name }) { return index }
        taxed.append(RateTotal(name: rate.name, percent: rate.percent))
        return taxed.count - 1
    }
}
