import Archive

/// What memory holds of the orders: an entry for each, and running totals. The orders themselves stay on disk.
///
/// It cannot be copied, because a change to a shared copy would duplicate the whole table of keys.
package struct OrderBook: ~Copyable {
    /// What it takes to reverse one change to the book.
    enum Undo: Sendable {
        case nothing
        case shrink(toLastNumber: Int)
        case restore(number: Int, Entry, Transaction?)
        case forget(Day)

        var isNothing: Bool {
            if case .nothing = self { true } else { false }
        }
    }

    /// The key table holds numbers in 32 bits.
    package static let highestNumber = Int(UInt32.max)
    package static let noSuchOrder = Refusal(.notFound, "there is no such order; check its id or number")

    private(set) var entries = PagedArray<Entry>()
    private(set) var sales = SaleTable()
    private(set) var tallies = Tallies()
    private(set) var books = Books()
    private(set) var spans = OrderSpans()
    /// It follows from the entries, so it is made once they are all there, and is never saved.
    private var keys: KeyTable?

    init() {}

    /// Makes keys searchable.
    mutating func indexKeys(seed: UInt64) {
        keys = KeyTable(seed: seed, lastNumber: lastNumber) { [entries] in entries[$0 - 1].key }
    }

    package var lastNumber: Int { entries.count }

    package var counts: StatusCounts { tallies.counts }

    /// The orders that came back from the kitchen too often, and wait for a person.
    package var held: Set<Int> { tallies.held }

    package subscript(number: Int) -> Entry? {
        number >= 1 && number <= entries.count && entries[number - 1].exists ? entries[number - 1] : nil
    }

    package func entry(of number: Int) throws(Refusal) -> Entry {
        guard let entry = self[number] else { throw Self.noSuchOrder }
        return entry
    }

    package func number(forKey key: Token) -> Int? {
        precondition(keys != nil, "keys are looked up only after replay")
        return keys?.number(for: key) { entries[$0 - 1].key }
    }

    func summary(of number: Int, _ entry: Entry) -> OrderSummary {
        let sale = sales[entry.sale]
        var flavor = Quote.mixed
        if let account = sale.soleFlavor, case .flavor(let name) = books.accounts[account].kind { flavor = name }
        return OrderSummary(number: number, status: entry.status, flavor: flavor, quantity: sale.quantity)
    }

    /// How many of a flavor or a product are due on a day, in orders that are not cancelled.
    func quantity(of listing: Listing, due day: Day) -> Int {
        var sum = 0
        books.sales(by: .due).forEachTotal(since: day, until: day) { _, account, total in
            if books.accounts[account].kind.goods.map(listing.isKnown) == true { sum += total.cakes }
        }
        return sum
    }

    /// The waiting order that is due first, and the oldest of those.
    package mutating func nextWaiting(dueBy today: Day) -> Int? { tallies.nextWaiting(dueBy: today, in: entries) }

    // MARK: Limits

    func checkRoom() throws(Refusal) {
        guard lastNumber >= Self.highestNumber || sales.isFull else { return }
        throw Refusal(.conflict, "the shop holds as many orders as it can; start a new data directory")
    }

    package static func canHold(_ order: OrderRevision) -> Bool {
        canHold(number: order.number) && (1...OrderForm.mostItems).contains(order.terms.items.count)
            && order.terms.quantity <= Menu.largestQuantity && canHold(order.terms.dueDate)
            && (0...Menu.largestTotalCents).contains(order.terms.totals.totalCents)
    }

    package static func canHold(number: Int) -> Bool { (1...highestNumber).contains(number) }

    package static func canHold(_ day: Day) -> Bool { UInt16(exactly: day.index) != nil }

    // MARK: Changes. An order must be one that the book `canHold`, as `OrderCheck` and the record's reader ensure.

    mutating func append(_ placement: Placement) -> Undo {
        let number = placement.order.number
        guard number > lastNumber else { return .nothing }
        let undo = skip(through: number - 1)
        var entry = Entry()
        entry.placed = UInt16(placement.day.index)
        entry.isErased = placement.order.isErased
        let sale = describe(placement.order, in: &entry)
        if let key = placement.key, key != .absent {
            entry.key = key
            keys?.insert(number, for: key) { [entries] in entries[$0 - 1].key }
        }
        entries.append(entry)
        count(entry, number: number, sale: sale, sign: 1)
        books.calendar.align(placement.order.placedAt, with: placement.day)
        enterPlacement(of: entry, sale: sale, sign: 1)
        return undo
    }

    mutating func amend(_ amendment: Amendment) -> Undo {
        guard var entry = self[amendment.order.number] else { return .nothing }
        _ = describe(amendment.order, in: &entry)
        entry.changeCount &+= 1
        return change(amendment.order.number, on: amendment.date) { $0 = entry }
    }

    mutating func add(_ payments: [Payment], to number: Int, on day: Day) -> Undo {
        change(number, on: .day(day), adding: payments) {
            $0.isStaffOnly = true
            $0.changeCount &+= 1
        }
    }

    mutating func credit(_ credit: CreditEntry) -> Undo {
        guard let before = self[credit.number] else { return .nothing }
        var sale = sales[before.sale]
        sale.reduce(to: credit.left, accounts: &books.accounts)
        let place = sales.add(sale)
        return change(credit.number, on: .day(credit.credit.day), adding: credit.refund.map { [$0] } ?? []) {
            $0.sale = place
            $0.isCredited = true
            // Only a delivered order is credited, but a repair may have lost the record of that.
            $0.status = .delivered
            $0.changeCount &+= 1
        }
    }

    mutating func update(_ update: StatusUpdate) -> Undo {
        guard var entry = self[update.number] else { return .nothing }
        var sale = sales[entry.sale]
        let keptCents = min(update.keptCents, sale.costCents)
        if exchange(&sale.keptCents, with: keptCents) != keptCents { entry.sale = sales.add(sale) }
        entry.status = update.status
        entry.isSettled = update.isSettled
        entry.returns = 0
        entry.isHoldEnded = update.isHoldEnded
        return change(update.number, on: update.date) { $0 = entry }
    }

    mutating func begin(_ day: Day) -> Undo {
        books.calendar.count(day, sign: 1)
        return .forget(day)
    }

    mutating func skip(through number: Int) -> Undo {
        let undo = Undo.shrink(toLastNumber: lastNumber)
        entries.fill(to: number, with: Entry())
        return undo
    }

    /// Changes an entry, and enters the difference in the books. It does nothing if a repair has lost the order.
    /// With `isNoted`, the books get an entry even if no amount changes.
    mutating func change(
        _ number: Int, on date: EntryDate = .unknown, adding payments: [Payment] = [], isNoted: Bool = false,
        _ edit: (inout Entry) -> Void
    ) -> Undo {
        guard let before = self[number] else { return .nothing }
        var entry = before
        edit(&entry)
        entry.paidCents += payments.reduce(0) { $0 + $1.cents }
        replace(number, with: entry)
        guard entry.standing != before.standing || !payments.isEmpty || isNoted else {
            return .restore(number: number, before, nil)
        }
        let day = books.calendar.day(of: date, placedOn: Day(index: Int(entry.placed)))
        let transaction = Transaction(
            day: day, isDayStored: date == .day(day), before: before.standing, after: entry.standing, payments: payments
        )
        books.enter(transaction, from: sales[before.sale], to: sales[entry.sale], sign: 1)
        return .restore(number: number, before, transaction)
    }

    mutating func undo(_ undo: Undo) {
        switch undo {
        case .nothing:
            break
        case .shrink(let number):
            while lastNumber > number { removeLast() }
        case .restore(let number, let entry, let transaction):
            replace(number, with: entry)
            guard let transaction else { return }
            books.enter(transaction, from: sales[transaction.before.sale], to: sales[transaction.after.sale], sign: -1)
        case .forget(let day):
            books.calendar.count(day, sign: -1)
        }
    }

    /// Fills in the part of an entry that an amendment can change.
    private mutating func describe(_ order: OrderRevision, in entry: inout Entry) -> Sale {
        let terms = order.terms
        let sale = Sale(of: order, accounts: &books.accounts)
        entry.sale = sales.add(sale)
        entry.due = UInt16(terms.dueDate.index)
        entry.slot = SlotCode(terms.handover, start: terms.slot)
        if terms.isStaffOnly { entry.isStaffOnly = true }
        return sale
    }

    private mutating func enterPlacement(of entry: Entry, sale: Sale, sign: Int) {
        let day = Day(index: Int(entry.placed))
        books.calendar.count(day, sign: sign)
        books.enter(sale, as: entry.standing, on: day, sign: sign)
    }

    private mutating func replace(_ number: Int, with entry: Entry) {
        let old = exchange(&entries[number - 1], with: entry)
        count(old, number: number, sale: sales[old.sale], sign: -1)
        count(entry, number: number, sale: sales[entry.sale], sign: 1)
    }

    private mutating func removeLast() {
        let number = lastNumber
        let entry = entries[number - 1]
        if entry.exists {
            count(entry, number: number, sale: sales[entry.sale], sign: -1)
            enterPlacement(of: entry, sale: sales[entry.sale], sign: -1)
        }
        if entry.key != .absent { keys?.remove(number, for: entry.key) { [entries] in entries[$0 - 1].key } }
        entries.removeLast()
    }

    private mutating func count(_ entry: Entry, number: Int, sale: Sale, sign: Int) {
        tallies.count(entry, number: number, cakes: sale.cakeCount, sign: sign)
        books.forecast(sale, as: entry.standing, on: Day(index: Int(entry.due)), sign: sign)
        if sign > 0 { spans.include(entry, number: number) }
    }
}

extension OrderBook {
    /// A copy of all but the keys. New keys land all over their table, so a shared one would soon be copied whole.
    package struct Snapshot: Archivable, Sendable {
        fileprivate let entries: PagedArray<Entry>
        fileprivate let sales: SaleTable
        fileprivate let tallies: Tallies
        fileprivate let books: Books
        fileprivate let spans: OrderSpans
    }

    init(_ snapshot: Snapshot) {
        entries = snapshot.entries
        sales = snapshot.sales
        tallies = snapshot.tallies
        books = snapshot.books
        spans = snapshot.spans
    }

    var snapshot: Snapshot { Snapshot(entries: entries, sales: sales, tallies: tallies, books: books, spans: spans) }
}

extension OrderBook.Snapshot {
    package init(from archive: inout ArchiveReader) throws(UnusableArchive) {
        entries = try archive.read()
        sales = try archive.read()
        tallies = try archive.read()
        books = try archive.read()
        spans = try archive.read()
    }

    package func write(to archive: inout ArchiveWriter) { archive.write(entries, sales, tallies, books, spans) }
}
