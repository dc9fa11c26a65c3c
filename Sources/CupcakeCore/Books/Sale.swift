/// What one order adds to one account. It counts as an order there if it has cakes.
struct Posting: Equatable {
    let account: Int
    var cakes = 0
    var cents: Int
}

/// All that the books and the feed need of an order's items, totals and credits.
struct Sale: Equatable {
    /// These three are as they were agreed, whatever has been credited since.
    let quantity: Int
    let cakeCount: Int
    let totalCents: Int
    /// The account of its flavor, if it has only one item.
    let soleFlavor: Int?
    /// What it costs while it is cancelled.
    var keptCents = 0
    /// What is left of it after its credits. The first is to `sales`.
    var postings: [Posting]

    /// The account of all sales in its currency.
    var account: Int { postings[0].account }

    /// What it costs unless it is cancelled.
    var costCents: Int { postings[0].cents }
}

extension Sale {
    init(of order: OrderRevision, accounts: inout Accounts) {
        let terms = order.terms
        let totals = terms.totals
        var list = PostingList(
            chart: accounts.chart(of: terms.currency), capacity: 3 + terms.items.count + 2 * totals.taxes.count)
        list.post(.sales, cakes: terms.quantity, cents: totals.totalCents, in: &accounts)
        terms.items.lendEach { item in
            let flavor = Account.Kind.flavor(item.menuName ?? OrderItem.customTitle)
            list.post(flavor, cakes: item.quantity, cents: item.discountedCents, in: &accounts)
        }
        if totals.discountCents > 0 { list.post(.discounts, cents: totals.discountCents, in: &accounts) }
        if totals.deliveryCents > 0 { list.post(.delivery, cents: totals.deliveryCents, in: &accounts) }
        list.post(order.bands, isTaxIncluded: totals.taxIncluded, in: &accounts)
        self.init(
            quantity: list.postings[0].cakes, cakeCount: terms.cakeCount, totalCents: totals.totalCents,
            soleFlavor: terms.items.count == 1 ? list.postings[1].account : nil, postings: list.postings)
    }

    /// Leaves only what a credit has left. Once that costs nothing, the order counts for nothing at all.
    mutating func reduce(to left: Charges, accounts: inout Accounts) {
        var list = PostingList(chart: accounts.chart(of: accounts[account].currency), capacity: left.lines.count)
        list.post(.sales, cents: left.totalCents, in: &accounts)
        if left.totalCents > 0 {
            for line in left.lines {
                let kind = line.item == nil ? Account.Kind.delivery : .flavor(line.flavor ?? OrderItem.customTitle)
                list.post(.sales, cakes: line.quantity, cents: 0, in: &accounts)
                list.post(kind, cakes: line.quantity, cents: line.cents, in: &accounts)
                if line.discountCents > 0 { list.post(.discounts, cents: line.discountCents, in: &accounts) }
            }
            list.post([TaxBand](of: left), isTaxIncluded: left.isTaxIncluded, in: &accounts)
        }
        for (before, sign) in postings.map({ ($0, 1) }) + list.postings.map({ ($0, -1) }) {
            guard let name = accounts[before.account].kind.goods else { continue }
            list.post(.credited(name), cakes: sign * before.cakes, cents: 0, in: &accounts)
        }
        postings = list.postings
    }
}

/// Gathers a sale's postings, one for each account.
private struct PostingList {
    private let chart: Int
    private(set) var postings: [Posting] = []

    init(chart: Int, capacity: Int) {
        self.chart = chart
        postings.reserveCapacity(capacity)
    }

    mutating func post(_ kind: Account.Kind, cakes: Int = 0, cents: Int, in accounts: inout Accounts) {
        let account = accounts.number(of: kind, inChart: chart)
        guard let index = postings.firstIndex(where: { $0.account == account }) else {
            return postings.append(Posting(account: account, cakes: cakes, cents: cents))
        }
        postings[index].cakes += cakes
        postings[index].cents += cents
    }

    mutating func post(_ bands: [TaxBand], isTaxIncluded: Bool, in accounts: inout Accounts) {
        for band in bands {
            post(.net(band.rates), cents: band.netCents(isTaxIncluded: isTaxIncluded), in: &accounts)
            for (rate, cents) in zip(band.rates, band.taxCents) { post(.tax(rate), cents: cents, in: &accounts) }
        }
    }
}

extension [Posting] {
    /// A part of a sale that comes to exactly `cents`, with that part of each tax and no cakes.
    func part(cents: Int, accounts: Accounts) -> [Posting] {
        guard let total = first?.cents, cents > 0, cents <= total else { return [] }
        var part = map { Posting(account: $0.account, cents: Pricing.part(of: $0.cents, cents, over: total)) }
        var (goods, nets, taxes): ([Int], [Int], [Int]) = ([], [], [])
        for index in indices {
            switch accounts[self[index].account].kind {
            case .flavor, .delivery: goods.append(index)
            case .net: nets.append(index)
            case .tax: taxes.append(index)
            case .sales, .discounts, .credited, .payments: break
            }
        }
        func sum(_ group: [Int]) -> Int { group.reduce(0) { $0 + self[$1].cents } }
        // Rounding each posting by itself would leave parts that do not add up.
        func share(_ amount: Int, among group: [Int], and rest: Int = 0) {
            let weights = group.map { self[$0].cents } + (rest > 0 ? [rest] : [])
            for (index, share) in zip(group, Pricing.share(amount, by: weights)) { part[index].cents = share }
        }
        let taxCents = Swift.min(cents, Pricing.part(of: sum(taxes), cents, over: total))
        share(taxCents, among: taxes)
        share(cents - taxCents, among: nets, and: total - sum(taxes) - sum(nets))
        share(sum(goods) == total ? cents : cents - taxCents, among: goods)
        return part
    }
}
