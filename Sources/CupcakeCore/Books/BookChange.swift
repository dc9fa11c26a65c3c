/// What memory keeps of a change that was entered in the books. With the change's record, it gives the whole entry.
package struct BookChange: BitwiseCopyable, Sendable {
    fileprivate let before: Standing
    fileprivate let after: Standing
    private let dayIndex: UInt16
    /// Its place in `BookEntry.Kind.all`.
    private let kindIndex: UInt16

    init(_ transaction: Transaction, by event: Event) {
        let kind: BookEntry.Kind =
            switch event {
            case .order(.amended): .amended
            case .order(.credited): .credited
            case .order(.voided): .voided
            case .order(.card(let entry)): entry.bookKind ?? .card
            case .order(.paid(let entry)): entry.isRefund ? .refunded : .paid
            default: transaction.after.isCancelled ? .cancelled : transaction.after.isSettled ? .paid : .reopened
            }
        (before, after) = (transaction.before, transaction.after)
        dayIndex = UInt16(clamping: transaction.day.index)
        kindIndex = UInt16(BookEntry.Kind.all.firstIndex(of: kind) ?? 0)
    }

    package var day: Day { Day(index: Int(dayIndex)) }

    package var kind: BookEntry.Kind { BookEntry.Kind.all[Int(kindIndex)] }
}

extension OrderBook {
    /// As much of the change's entry as memory can tell. `BookEntry.complete` adds the rest.
    package func bookEntry(for change: BookChange, by basis: BookBasis) -> BookEntry {
        let accounts = books.accounts
        let (before, after) = (sales[change.before.sale], sales[change.after.sale])
        var rates = RateTotals()
        rates.add(change.before.postings(for: before, by: basis, accounts: accounts), accounts: accounts, sign: -1)
        rates.add(change.after.postings(for: after, by: basis, accounts: accounts), accounts: accounts)
        var entry = BookEntry(day: change.day, kind: change.kind, currency: accounts[after.account].currency)
        entry.rates = rates.rows
        let unrecorded = change.after.unrecordedCents(for: after) - change.before.unrecordedCents(for: before)
        if unrecorded != 0 { entry.payments = [MethodTotal(method: MethodTotal.unrecorded, cents: unrecorded)] }
        return entry
    }

    /// For each day of the period, a stretch of numbers that has all the orders placed on it.
    package func numbersPlaced(since: Day?, until: Day?) -> [(day: Day, numbers: ClosedRange<Int>)] {
        spans.placed.rows(from: since?.index ?? .min, through: until?.index ?? .max).map {
            (Day(index: $0.key), $0.value)
        }
    }

    package func wasPlaced(_ number: Int, on day: Day) -> Bool { self[number].map { Int($0.placed) } == day.index }
}

extension BookEntry {
    /// As much of a placed order's entry as its terms tell.
    package init(_ placement: Placement) {
        self.init(day: placement.day, kind: .placed, currency: placement.order.terms.currency)
        rates = Order(placement.order).rates
    }

    /// Adds what the change's record says.
    package mutating func complete(from record: EventRecord) {
        number = record.event.orderNumber ?? 0
        at = record.stamp?.at ?? record.event.placedAt
        by = record.stamp?.by
        isByCustomer = record.stamp?.isByCustomer ?? false
        guard case .order(let event) = record.event else { return }
        payments += event.payments.map { MethodTotal(method: $0.method, cents: $0.cents) }
        if case .credited(let entry) = event { reason = entry.credit.reason }
        let notes = [reason].compactMap(\.self) + event.cardTransfers.filter { $0.kind != .payment }.map(\.inWords)
        if !notes.isEmpty { reason = notes.joined(separator: ". ") }
    }
}
