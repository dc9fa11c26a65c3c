import Archive

/// Something that reports total by day.
struct Account: Hashable {
    enum Kind: Hashable {
        /// Orders' totals.
        case sales
        case discounts, delivery
        /// A flavor, a product, or all custom items.
        case flavor(String)
        /// What credits have taken off that. It was made all the same, so it counts towards a daily limit.
        case credited(String)
        case tax(TaxRate)
        /// The sales that bear just these taxes, without them.
        case net([TaxRate])
        case payments(method: String)

        /// The name of the flavor or the product that it counts.
        var goods: String? {
            switch self {
            case .flavor(let name), .credited(let name): name
            case .sales, .discounts, .delivery, .tax, .net, .payments: nil
            }
        }
    }

    let kind: Kind
    let currency: String
}

/// Gives each account a small number, which is what the tables of sales and totals hold.
struct Accounts {
    /// One currency's accounts. Each sort has a table of its own, so that finding one compares little.
    private struct Chart {
        let currency: String
        var sales: Int?
        var flavors = SortedTable<String, Int>()
        var taxes: [(rate: TaxRate, number: Int)] = []
        var nets: [(rates: [TaxRate], number: Int)] = []
        var others: [Account.Kind: Int] = [:]
    }

    private(set) var all: [Account] = []
    private var charts: [Chart] = []

    subscript(number: Int) -> Account { all[number] }

    /// The place of a currency's accounts, for `number(of:inChart:)`.
    mutating func chart(of currency: String) -> Int {
        if let place = charts.indices.first(where: { charts[$0].currency == currency }) { return place }
        charts.append(Chart(currency: currency))
        return charts.count - 1
    }

    mutating func number(of kind: Account.Kind, in currency: String) -> Int {
        number(of: kind, inChart: chart(of: currency))
    }

    mutating func number(of kind: Account.Kind, inChart place: Int) -> Int {
        let known: Int? =
            switch kind {
            case .sales: charts[place].sales
            case .flavor(let name): charts[place].flavors[name]
            case .tax(let rate): charts[place].taxes.last { $0.rate == rate }?.number
            case .net(let rates): charts[place].nets.last { $0.rates == rates }?.number
            default: charts[place].others[kind]
            }
        if let known { return known }
        let number = all.count
        all.append(Account(kind: kind, currency: charts[place].currency))
        switch kind {
        case .sales: charts[place].sales = number
        case .flavor(let name): charts[place].flavors.update(name, startingFrom: number) { _ in }
        case .tax(let rate): charts[place].taxes.append((rate, number))
        case .net(let rates): charts[place].nets.append((rates, number))
        default: charts[place].others[kind] = number
        }
        return number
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
        case sales, discounts, delivery, flavor, credited, tax, net, payments
    }

    init(from archive: inout ArchiveReader) throws(UnusableArchive) {
        switch try Tag(from: &archive) {
        case .sales: kind = .sales
        case .discounts: kind = .discounts
        case .delivery: kind = .delivery
        case .flavor: kind = .flavor(try archive.read())
        case .credited: kind = .credited(try archive.read())
        case .tax: kind = .tax(try archive.read())
        case .net: kind = .net(try archive.read())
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
        case .credited(let name): archive.write(Tag.credited, name)
        case .tax(let rate): archive.write(Tag.tax, rate)
        case .net(let rates): archive.write(Tag.net, rates)
        case .payments(let method): archive.write(Tag.payments, method)
        }
        archive.write(currency)
    }
}

extension TaxRate: Archivable {
    package init(from archive: inout ArchiveReader) throws(UnusableArchive) {
        self.init(name: try archive.read(), percent: Percent(millionths: try archive.read()))
    }

    package func write(to archive: inout ArchiveWriter) { archive.write(name, percent.millionths) }
}
