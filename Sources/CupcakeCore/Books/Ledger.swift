import Archive

/// Running totals for each day and account.
struct Ledger {
    struct Total: Archivable, BitwiseCopyable, Equatable {
        var orders = 0
        var cakes = 0
        var cents = 0

        static func += (sum: inout Total, more: Total) {
            sum.orders += more.orders
            sum.cakes += more.cakes
            sum.cents += more.cents
        }
    }

    /// By `Day.index`, and then by account.
    private var days = SortedTable<Int, SortedTable<Int, Total>>()

    init() {}

    /// Adds the postings, or with a `sign` of -1 takes them out again.
    mutating func post(_ postings: [Posting], on day: Day, sign: Int) {
        guard !postings.isEmpty else { return }
        days.update(day.index, startingFrom: SortedTable()) { accounts in
            for posting in postings {
                accounts.update(posting.account, startingFrom: Total()) {
                    $0 += Total(
                        orders: posting.cakes > 0 ? sign : 0, cakes: sign * posting.cakes, cents: sign * posting.cents)
                }
            }
        }
    }

    mutating func add(_ cents: Int, to account: Int, on day: Day) {
        days.update(day.index, startingFrom: SortedTable()) { accounts in
            accounts.update(account, startingFrom: Total()) { $0.cents += cents }
        }
    }

    /// Calls `body` with each total of the period that is not all zero, in the order of the days.
    func forEachTotal(since: Day?, until: Day?, _ body: (Day, _ account: Int, Total) -> Void) {
        for (index, accounts) in days.rows(from: since?.index ?? .min, through: until?.index ?? .max) {
            for (account, total) in accounts.rows where total != Total() { body(Day(index: index), account, total) }
        }
    }

    /// By account, each sum over the period that is not all zero.
    func sums(since: Day?, until: Day?) -> [(account: Int, total: Total)] {
        var sums = SortedTable<Int, Total>()
        forEachTotal(since: since, until: until) { _, account, total in
            sums.update(account, startingFrom: Total()) { $0 += total }
        }
        return sums.rows.filter { $0.value != Total() }.map { ($0.key, $0.value) }
    }
}

extension Ledger: Archivable {
    init(from archive: inout ArchiveReader) throws(UnusableArchive) {
        days = try archive.read()
    }

    func write(to archive: inout ArchiveWriter) { archive.write(days) }
}
