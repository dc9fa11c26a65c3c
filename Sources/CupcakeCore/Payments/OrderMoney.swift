/// One order's payments, refunds, voids and credits, gathered from their records.
package struct OrderMoney: Sendable {
    /// As the order shows them.
    private(set) var rows: [Payment] = []
    /// Who recorded each row.
    private var recorders: [String?] = []
    package private(set) var payments: [PaymentEntry] = []
    package private(set) var voids: [VoidEntry] = []
    package private(set) var credits: [CreditEntry] = []
    package private(set) var cardEntries: [CardEntry] = []
    /// Each as it now is, oldest first.
    private(set) var cards: [CardTransfer] = []

    package init() {}

    package var recordCount: Int { payments.count + voids.count + credits.count + cardEntries.count }

    /// Whether the row is a payment that this person took on this day.
    package func isPayment(_ index: Int, takenBy name: String, on day: Day) -> Bool {
        rows.indices.contains(index) && recorders[index] == name && rows[index].day == day && rows[index].cents > 0
    }

    /// Takes in the order's next event, if that is about money.
    package mutating func apply(_ event: OrderEvent, by name: String?) {
        var added = event.payments
        switch event {
        case .paid(let entry):
            payments.append(entry)
        case .credited(let entry):
            credits.append(entry)
        case .card(let entry):
            cardEntries.append(entry)
        case .voided(let entry):
            voids.append(entry)
            // After a repair has lost a payment, the index may be another's.
            guard rows.indices.contains(entry.index), rows[entry.index].cents == -entry.reversal.cents,
                rows[entry.index].method == entry.reversal.method
            else { break }
            rows[entry.index].isVoided = true
            if added.count > 1 { added[1].reference = rows[entry.index].reference }
        default:
            break
        }
        for transfer in event.cardTransfers {
            if let index = cards.firstIndex(where: { $0.id == transfer.id }) {
                cards[index] = transfer
            } else {
                cards.append(transfer)
            }
        }
        rows += added
        recorders += added.map { _ in name }
    }
}
