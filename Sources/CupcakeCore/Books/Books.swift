import Archive

/// One change to an order after it was placed, as the books enter it.
struct Transaction: Sendable {
    let day: Day
    /// False if the day had to be worked out, for a record of format 1 or 2.
    let isDayStored: Bool
    let before: Standing
    let after: Standing
    let payments: [Payment]
}

/// Running totals by day. A change to an order is entered on its own day, as the difference that it makes.
///
/// Each method takes a `sign`, and with -1 takes out again what it put in with 1.
struct Books {
    var accounts = Accounts()
    var calendar = BookCalendar()
    private var placed = Ledger()
    private var paid = Ledger()
    private var due = Ledger()
    private(set) var payments = Ledger()
    /// The changes in the sums of the balances above and below 0, in each currency's account of sales.
    private(set) var owedToShop = Ledger()
    private(set) var owedByShop = Ledger()

    var paymentMethods: Set<String> {
        Set(accounts.all.compactMap { if case .payments(let method) = $0.kind { method } else { nil } })
    }

    func sales(by basis: BookBasis) -> Ledger {
        switch basis {
        case .placed: placed
        case .paid: paid
        case .due: due
        }
    }

    mutating func enter(_ transaction: Transaction, from before: Sale, to after: Sale, sign: Int) {
        if transaction.isDayStored { calendar.count(transaction.day, sign: sign) }
        enter(before, as: transaction.before, on: transaction.day, sign: -sign)
        enter(after, as: transaction.after, on: transaction.day, sign: sign)
        for payment in transaction.payments {
            take(sign * payment.cents, by: payment.method, for: after, on: transaction.day)
        }
    }

    /// Enters all that an order counts for, besides its recorded payments.
    mutating func enter(_ sale: Sale, as standing: Standing, on day: Day, sign: Int) {
        placed.post(standing.postings(for: sale, by: .placed, accounts: accounts), on: day, sign: sign)
        paid.post(standing.postings(for: sale, by: .paid, accounts: accounts), on: day, sign: sign)
        let balance = standing.balanceCents(for: sale)
        if balance > 0 { owedToShop.add(sign * balance, to: sale.account, on: day) }
        if balance < 0 { owedByShop.add(sign * -balance, to: sale.account, on: day) }
        if standing.isSettled {
            take(sign * standing.unrecordedCents(for: sale), by: MethodTotal.unrecorded, for: sale, on: day)
        }
    }

    /// Counts an order on its due date.
    mutating func forecast(_ sale: Sale, as standing: Standing, on day: Day, sign: Int) {
        due.post(standing.postings(for: sale, by: .due, accounts: accounts), on: day, sign: sign)
    }

    private mutating func take(_ cents: Int, by method: String, for sale: Sale, on day: Day) {
        let account = accounts.number(of: .payments(method: method), in: accounts[sale.account].currency)
        payments.add(cents, to: account, on: day)
    }
}

extension Books: Archivable {
    init(from archive: inout ArchiveReader) throws(UnusableArchive) {
        accounts = try archive.read()
        calendar = try archive.read()
        placed = try archive.read()
        paid = try archive.read()
        due = try archive.read()
        payments = try archive.read()
        owedToShop = try archive.read()
        owedByShop = try archive.read()
    }

    func write(to archive: inout ArchiveWriter) {
        archive.write(accounts, calendar, placed, paid, due, payments, owedToShop, owedByShop)
    }
}
