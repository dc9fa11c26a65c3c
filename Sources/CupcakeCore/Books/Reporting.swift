extension OrderBook {
    /// Adds up the running totals of the period's days. No order is looked at.
    package func report(since: Day?, until: Day?, by basis: BookBasis) -> Report {
        var report = Report()
        let accounts = books.accounts
        books.sales(by: basis).forEachTotal(since: since, until: until) { day, account, total in
            report.add(total, of: accounts[account], on: day)
        }
        report.days.removeAll { $0 == DaySales(day: $0.day, currency: $0.currency) }
        books.payments.forEachTotal(since: since, until: until) { day, account, total in
            guard case .payments(let method) = accounts[account].kind else { return }
            report.payments.append(
                Report.Payments(day: day, method: method, currency: accounts[account].currency, cents: total.cents))
        }
        let sums = [books.sales(by: basis), books.payments].flatMap { $0.sums(since: since, until: until) }
        report.flavors = sums.compactMap { Report.Flavor($1, of: accounts[$0]) }
        report.totals = books.totals(of: sums, until: until)
        report.taxes = report.totals.flatMap(\.taxes)
        report.sort()
        return report
    }
}

extension Books {
    /// `sums` are those of the period's sales and payments.
    fileprivate func totals(of sums: [(account: Int, total: Ledger.Total)], until: Day?) -> [Report.Total] {
        let owed = (
            toShop: owedToShop.sums(since: nil, until: until), byShop: owedByShop.sums(since: nil, until: until)
        )
        let sums = sums.filter { if case .credited = accounts[$0.account].kind { false } else { true } }
        let currencies = Set((sums + owed.toShop + owed.byShop).map { accounts[$0.account].currency })
        return currencies.sorted().map { currency in
            var row = Report.Total(currency: currency)
            var rates = RateTotals()
            for (account, sum) in sums where accounts[account].currency == currency {
                rates.add(sum.cents, to: accounts[account].kind)
                switch accounts[account].kind {
                case .sales: (row.orders, row.cakes) = (sum.orders, sum.cakes)
                case .discounts: row.discountCents = sum.cents
                case .delivery: row.deliveryCents = sum.cents
                case .payments(let method): row.methods.append(MethodTotal(method: method, cents: sum.cents))
                case .flavor, .credited, .tax, .net: break
                }
            }
            row.rates = rates.rows
            row.methods.sort { $0.method < $1.method }
            row.owedToShopCents = owed.toShop.first { accounts[$0.account].currency == currency }?.total.cents ?? 0
            row.owedByShopCents = owed.byShop.first { accounts[$0.account].currency == currency }?.total.cents ?? 0
            return row
        }
    }
}

extension Report {
    /// Adds one day's total to that day's row.
    fileprivate mutating func add(_ total: Ledger.Total, of account: Account, on day: Day) {
        let rowsOfDay = days.indices.reversed().prefix { days[$0].day == day }
        let index = rowsOfDay.first { days[$0].currency == account.currency } ?? days.count
        if index == days.count { days.append(DaySales(day: day, currency: account.currency)) }
        switch account.kind {
        case .sales:
            days[index].orders = total.orders
            days[index].cakes = total.cakes
            days[index].revenueCents = total.cents
            days[index].untaxedCents += total.cents
        case .discounts: days[index].discountCents = total.cents
        case .delivery: days[index].deliveryCents = total.cents
        case .tax:
            days[index].taxCents += total.cents
            days[index].untaxedCents -= total.cents
        case .net: days[index].untaxedCents -= total.cents
        case .flavor, .credited, .payments: break
        }
    }

    fileprivate mutating func sort() {
        flavors.sort { ($1.cakes, $0.flavor, $0.currency) < ($0.cakes, $1.flavor, $1.currency) }
        taxes.sort { ($0.name, $0.percent.millionths, $0.currency) < ($1.name, $1.percent.millionths, $1.currency) }
        payments.sort { ($0.day, $0.method, $0.currency) < ($1.day, $1.method, $1.currency) }
    }
}

extension Report.Flavor {
    /// Nil unless the account is a flavor's.
    fileprivate init?(_ sum: Ledger.Total, of account: Account) {
        guard case .flavor(let name) = account.kind else { return nil }
        self.init()
        (flavor, currency) = (name, account.currency)
        (orders, cakes, revenueCents) = (sum.orders, sum.cakes, sum.cents)
    }
}

extension Report.Total {
    fileprivate var taxes: [Report.Tax] {
        rates.compactMap { rate in
            guard let name = rate.name, rate.netCents != 0 || rate.taxCents != 0 else { return nil }
            return Report.Tax(
                name: name, percent: rate.percent, currency: currency, taxCents: rate.taxCents, netCents: rate.netCents)
        }
    }
}
