/// All that the books need to know of an order at one time. What it counts for follows from this and its sale.
struct Standing: BitwiseCopyable, Equatable, Sendable {
    /// Its place in the table of sales.
    let sale: UInt32
    private let paidMagnitude: UInt32
    private let isPaidNegative: Bool
    let isCancelled: Bool
    /// As in `OrderProgress`.
    let isSettled: Bool
    /// A checkpoint saves a standing as its bytes, so none of them may be left unset.
    private let padding: UInt8 = 0

    init(sale: UInt32, paidCents: Int, isCancelled: Bool, isSettled: Bool) {
        self.sale = sale
        paidMagnitude = UInt32(clamping: paidCents.magnitude)
        isPaidNegative = paidCents < 0
        self.isCancelled = isCancelled
        self.isSettled = isSettled
    }

    /// What counts as paid although no payment was recorded.
    func unrecordedCents(for sale: Sale) -> Int { isSettled ? sale.totalCents : 0 }

    func balanceCents(for sale: Sale) -> Int { costCents(for: sale) - paidCents(for: sale) }

    /// What the order counts for. Every figure in the books is a sum of differences between two results of this.
    func postings(for sale: Sale, by basis: BookBasis, accounts: Accounts) -> [Posting] {
        let cost = isCancelled ? sale.postings.part(cents: sale.keptCents, accounts: accounts) : sale.postings
        guard basis == .paid, paidCents(for: sale) < costCents(for: sale) else { return cost }
        return cost.part(cents: paidCents(for: sale), accounts: accounts)
    }

    private func costCents(for sale: Sale) -> Int { isCancelled ? sale.keptCents : sale.costCents }

    private func paidCents(for sale: Sale) -> Int {
        (isPaidNegative ? -Int(paidMagnitude) : Int(paidMagnitude)) + unrecordedCents(for: sale)
    }
}
