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
