import Archive

/// Something that reports total by day.
struct Account: Hashable {
    enum Kind: Hashable {
        /// Orders' totals.
        case sales
        case discounts, delivery
        case flavor(String)
        case tax(TaxRate)
        case payments(method: String)
    }

    let kind: Kind
    let currency: String
}

/// Gives each account a small number, which is what the tables of sales and totals hold.
struct Accounts {
    private(set) var all: [Account] = []
    private var numbers: [Account: Int] = [:]

    subscript(number: Int) -> Account { all[number] }

    mutating func number(of kind: Account.Kind, in currency: String) -> Int {
        let account = Account(kind: kind, currency: currency)
        // Most shops have few accounts, and comparing those costs less than hashing does.
        if let number = all.count <= 16 ? all.firstIndex(of: account) : numbers[account] { return number }
        numbers[account] = all.count
        all.append(account)
        return all.count - 1
    }
}

/// What one order adds to one account.
struct Posting: Equatable {
    let account: Int
    var cakes = 0
    var cents: Int
}

/// All that reports and the feed need of an order's items and totals.
struct Sale: Equatable {
    /// The first is to `sales`, and then come the flavors.
    var postings: [Posting]
    /// Whether the order has several items.
    var isMixed: Bool

    var cakes: Int { postings[0].cakes }

    var totalCents: Int { postings[0].cents }
}

extension Sale {
    init(of terms: OrderTerms, accounts: inout Accounts) {
        let (items, totals, currency) = (terms.items, terms.totals, terms.currency)
        var postings: [Posting] = []
        postings.reserveCapacity(1 + items.count + totals.taxes.count)
        func post(_ kind: Account.Kind, cakes: Int = 0, cents: Int) {
            let account = accounts.number(of: kind, in: currency)
            guard let index = postings.firstIndex(where: { $0.account == account }) else {
                return postings.append(Posting(account: account, cakes: cakes, cents: cents))
            }
            postings[index].cakes += cakes
            postings[index].cents += cents
        }
        post(.sales, cakes: terms.quantity, cents: totals.totalCents)
        for item in items {
            post(
                .flavor(item.flavor ?? OrderItem.customTitle), cakes: item.quantity,
                cents: item.totalCents - item.discountCents)
        }
        if totals.discountCents > 0 { post(.discounts, cents: totals.discountCents) }
        if totals.deliveryCents > 0 { post(.delivery, cents: totals.deliveryCents) }
        for tax in totals.taxes { post(.tax(TaxRate(name: tax.name, percent: tax.percent)), cents: tax.taxCents) }
        self.init(postings: postings, isMixed: items.count > 1)
    }
}

extension Accounts: Archivable {
    init(from archive: inout ArchiveReader) throws(UnusableArchive) {
        for account in try [Account](from: &archive) { _ = number(of: account.kind, in: account.currency) }
    }

    func write(to archive: inout ArchiveWriter) { archive.write(all) }
}

extension Account: Archivable {
    private enum Tag: Archivable, BitwiseCopyable {
        case sales, discounts, delivery, flavor, tax, payments
    }

    init(from archive: inout ArchiveReader) throws(UnusableArchive) {
        switch try Tag(from: &archive) {
        case .sales: kind = .sales
        case .discounts: kind = .discounts
        case .delivery: kind = .delivery
        case .flavor: kind = .flavor(try archive.read())
        case .tax: kind = .tax(TaxRate(name: try archive.read(), percent: Percent(millionths: try archive.read())))
        case .payments: kind = .payments(method: try archive.read())
        }
        currency = try archive.read()
    }

    func write(to archive: inout ArchiveWriter) {
        switch kind {
        case .sales: archive.write(Tag.sales)
        case .discounts: archive.write(Tag.discounts)
        case .delivery: archive.write(Tag.delivery)
        case .flavor(let name): archive.write(Tag.flavor, name)
        case .tax(let rate): archive.write(Tag.tax, rate.name, rate.percent.millionths)
        case .payments(let method): archive.write(Tag.payments, method)
        }
        archive.write(currency)
    }
}
